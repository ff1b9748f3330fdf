import asyncio
import json
import socket
import threading
from itertools import islice

import msgspec
import pytest

from tablelog.server.rules.games import GAMES
from tablelog_client import AsyncTable, BadLink, Link, Refused, SeatClosed, Table, Unreachable, decode_event
from tablelog_client.events import TYPES
from tablelog_client.events.shared import ChatSaid
from tablelog_client.stream import Cursor


def test_events_survive_cut_connections_without_loss_or_repeats(gm, flaky):
    async def listen():
        async with AsyncTable(flaky.link(gm)) as table:
            async for event in table.events(after=0):
                heard.append(json.loads(event.raw))
                match event.data:
                    case ChatSaid(text="12"):
                        break
                    case ChatSaid(text=number) if int(number) % 3 == 0:
                        for onward in (1, 2, 3):
                            gm.do("chat.say", text=str(int(number) + onward))

    heard = []
    gm.do("chat.say", text="0")
    # While catching up, while live, and twice at one event.
    flaky.lost = [b'"text":"0"', b'"text":"5"', b'"text":"9"', b'"text":"9"']
    asyncio.run(listen())
    assert flaky.cuts == 4
    assert heard == gm.log()


def test_events_start_where_the_table_was_opened_and_can_be_filtered(gm):
    gm.do("chat.say", text="before")
    with Table(gm.link) as table:
        gm.hero("ada")
        gm.do("chat.say", text="after")
        assert next(table.events(types=["chat.*"])).data == ChatSaid(text="after")
        assert next(table.events(characters=["ada"])).data.character == "ada"
        assert [event.data.text for event in table.recent(5, types="chat.said")] == ["before"]


def test_the_live_view_is_the_servers_and_earlier_ones_stay_as_they_were(gm):
    ada = gm.hero("ada")
    with Table(ada.link) as table:
        views = table.views()
        first, was = next(views), ada.state()
        gm.play("ambition.damage", character="ada", amount=2, damage_type="cut")
        assert next(views) == table.view == ada.state()
        assert first == was == table.state(at=was["seq"]) != table.view


def test_a_command_whose_answer_is_lost_takes_effect_once(gm, flaky):
    with Table(flaky.link(gm)) as table:
        flaky.lost = [b"only once", b"only once"]
        (said,) = table.send("chat.say", text="only once")
    assert flaky.cuts == 2
    assert [event["seq"] for event in gm.log(type="chat.said")] == [said.seq]


def test_a_command_that_runs_out_of_patience_names_the_id_to_send_again(gm, flaky):
    with Table(flaky.link(gm), patience=0) as table:
        flaky.lost = [b"only once"]
        with pytest.raises(Unreachable) as failure:
            table.send("chat.say", text="only once")
        table.send("chat.say", id=failure.value.command, text="only once")
    assert len(gm.log(type="chat.said")) == 1


def test_a_refusal_carries_its_code_and_words(gm):
    with Table(gm.link) as table, pytest.raises(Refused, match='Did you mean "chat.say"') as refusal:
        table.send("chat.sai", text="hello")
    assert (refusal.value.status, refusal.value.code) == (400, "unknown_command")


def test_a_revoked_seat_ends_the_stream_and_cannot_open_again(gm):
    bot = gm.invite("Bot")
    with Table(bot.link) as table:
        views = table.views()
        next(views)
        gm.request("DELETE", f"/seats/{bot.id}")
        with pytest.raises(SeatClosed, match="no longer opens a seat"):
            next(views)
    with pytest.raises(SeatClosed), Table(bot.link):
        pass


def test_closing_a_table_ends_a_stream_that_another_thread_waits_on(gm):
    with Table(gm.link) as table:
        views = table.views()
        next(views)
        reader = threading.Thread(target=lambda: list(views))
        reader.start()
        list(islice(table.events(after=0), 1))
    reader.join()
    assert "tablelog-client" not in [thread.name for thread in threading.enumerate()]


def test_a_server_that_is_away_is_named():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        link = Link(f"http://127.0.0.1:{unheard.getsockname()[1]}", "c", "t")
        with pytest.raises(Unreachable, match=link.server), Table(link, patience=0):
            pass


@pytest.mark.parametrize("game", GAMES)
def test_a_real_games_events_all_decode_to_their_classes(server, game):
    gm = server.campaign(game, demo=True)
    gm.play("combat.round")
    with Table(gm.link) as table:
        events = list(table.history())
    assert [json.loads(event.raw) for event in events] == gm.log()
    for event in events:
        assert type(event.data) is TYPES[event.type]
        assert json.loads(event.raw)["data"].keys() <= msgspec.to_builtins(event.data).keys()


def test_what_a_later_server_sends_is_passed_through():
    unknown = {"seq": 1, "type": "weather.changed", "data": {"to": "rain"}, "mood": "grim"}
    richer = {"seq": 2, "type": "chat.said", "data": {"text": "hi", "language": "elvish"}}
    erased = {"seq": 3, "digest": "d", "hash": "h"}
    cursor = Cursor(0)
    assert list(cursor.read('{"type": "fanfare", "events": 3}')) == []
    events = list(cursor.read(json.dumps({"type": "events", "events": [unknown, richer, richer, erased]})))
    assert [(event.type, event.data) for event in events] == [
        ("weather.changed", {"to": "rain"}),
        ("chat.said", ChatSaid(text="hi")),
        ("redacted", None),
    ]
    assert decode_event('{"seq": 4, "type": "chat.said", "data": {"text": 5}}').data == {"text": 5}


@pytest.mark.parametrize("text", ["", "http://a.test/#campaign=c", "a.test/#campaign=c&token=t", "http://[/#token=t"])
def test_what_is_no_link_says_what_one_looks_like(text):
    with pytest.raises(BadLink, match="put it in quotes"):
        Link.parse(text)


def test_a_link_keeps_its_path_and_hides_its_token():
    link = Link.parse(" https://a.test/table/#campaign=c&token=tl_secret\n")
    assert (link.url, link.token) == ("https://a.test/table/v1/campaigns/c", "tl_secret")
    assert "tl_secret" not in repr(link)
