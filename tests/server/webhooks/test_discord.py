import re

import httpx
import pytest

from tablelog.server.webhooks import discord
from tablelog.server.webhooks.posting import Reply


def test_each_command_is_one_message_that_mentions_nobody(gm, receiver, hook):
    ada = gm.hero("ada")
    end = receiver()
    hook(gm, end.url + "api/webhooks/1/token?thread_id=2", format="discord")
    gm.do("chat.say", text="@everyone **look**")
    gm.do("chat.say", text="psst", to=[ada.id])
    gm.do("seed.rotate")
    before = gm.state()["seq"]
    gm.play("combat.start", characters=["ada"])
    chat, fight = end.next(), end.next()
    assert chat.json == {"content": r"GM: \@everyone \*\*look\*\*", "allowed_mentions": {"parse": []}, "flags": 4}
    assert chat.path == "/api/webhooks/1/token?thread_id=2&wait=true"
    told = [event["text"] for event in gm.log(after=before) if event["audience"] == "table" and event["text"]]
    assert len(told) > 1
    assert fight.json["content"].replace("\\", "").split("\n") == told
    assert fight.at - chat.at >= discord.PACE_SECONDS


def test_a_deleted_discord_webhook_is_not_tried_again(gm, receiver, hook):
    made = hook(gm, receiver((404, {}, b'{"message": "Unknown Webhook", "code": 10015}')).url, format="discord")
    gm.do("chat.say", text="one")
    assert "no such webhook" in made.once(status="paused")["reason"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Ada flips 7 + 2 (Dex) - 1: 8.", "Ada flips 7 + 2 (Dex) - 1: 8."),
        ("_a_ ~~b~~ ||c|| `d` \\", r"\_a\_ \~\~b\~\~ \|\|c\|\| \`d\` \\"),
        ("[prize](https://a.test/x_y)", r"\[prize\](https\://a.test/x\_y)"),
        ("<@1> <#2> <t:3>", r"\<\@1\> \<\#2\> \<t:3\>"),
        ("  -# small\n> quoted", r"\-\# small \> quoted"),
        ("12. Goblin", r"12\. Goblin"),
    ],
)
def test_users_markdown_is_shown_as_it_was_typed(text, shown):
    assert discord.escaped(text) == shown


@pytest.mark.parametrize("text", ["a" * 9000, "*" * 9000, "a" + "*" * 9000, "🎲" * 1500, "a" + "🎲" * 1500])
def test_a_long_line_is_cut_to_fit_between_characters_and_escapes(text):
    content = discord.content_of([text])
    assert 1900 < len(content.encode("utf-16-le")) // 2 <= 2000
    assert content.endswith("…")
    assert text.startswith(re.sub(r"\\(\*)", r"\1", content[:-1]))


def test_a_line_that_repeats_is_said_once():
    assert discord.content_of(["Arrow.", "Arrow.", "", "Arrow.", "Bow.", "Arrow."]) == "Arrow. (×3)\nBow.\nArrow."


def test_lines_that_do_not_fit_are_counted():
    *lines, count = discord.content_of([f"Goblin {number} is hit." for number in range(500)]).split("\n")
    assert len("\n".join([*lines, count])) <= 2000
    assert count == f"… and {500 - len(lines)} more"


@pytest.mark.parametrize(
    ("status", "headers", "body", "wait"),
    [
        (204, {"X-RateLimit-Remaining": "3", "X-RateLimit-Reset-After": "1.7"}, b"", discord.PACE_SECONDS),
        (204, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.7"}, b"", 1.7),
        (429, {"Retry-After": "3"}, b'{"retry_after": 64.57, "global": true}', 64.57),
        (429, {"Retry-After": "65"}, b"<html>\xff", 65),
    ],
)
def test_discords_rate_limits_set_the_wait(status, headers, body, wait):
    outcome = discord.judge(Reply(status, httpx.Headers(headers), body))
    assert (outcome.wait, outcome.final, outcome.error is None) == (wait, False, status == 204)
