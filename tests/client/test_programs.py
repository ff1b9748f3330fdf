"""The examples and `tablelog tail`, each run as its user would."""

import ast
import contextlib
import json
import os
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

from tablelog.client import Event
from tablelog.server.cli.tail import show_text
from tests.support.server import TABLELOG, eventually, tablelog

CLIENT = Path(__file__).parents[2] / "clients" / "python"


@contextlib.contextmanager
def running(*command):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def example(name, *args):
    return running(sys.executable, CLIENT / "examples" / name, *args)


def test_the_client_imports_only_what_it_declares():
    declared = tomllib.loads((CLIENT / "pyproject.toml").read_text())["project"]["dependencies"]
    imported = set()
    for path in (CLIENT / "tablelog_client").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.split(".")[0])
    assert imported - sys.stdlib_module_names == {name.split(">=")[0] for name in declared}


def test_the_bot_answers_in_the_chat(gm):
    ada = gm.hero("ada")
    gm.npc("orc")
    with example("bot.py", gm.invite("Bot").link) as bot, gm.stream() as stream:
        assert bot.stdout.readline() == "Listening at Trial.\n"
        stream.reach(ada.do("chat.say", text="!who")[-1]["seq"] + 1)
    assert stream.events[-1]["text"] == "Bot: The party: Ada."


def test_the_overlay_follows_the_partys_health(gm, tmp_path):
    gm.hero("ada")
    file, full = tmp_path / "party.txt", gm.character()["hp"]
    with example("overlay.py", gm.invite("Overlay", "spectator").link, file):
        assert eventually(lambda: file.exists() and file.read_text()) == f"Ada  {full}"
        gm.play("ambition.damage", character="ada", amount=2, damage_type="cut")
        eventually(lambda: file.read_text() == f"Ada  {full - 2}")


def test_the_statistics_leave_out_what_was_undone(gm):
    gm.hero("ada")
    for card in ("10H", "2H", "9H", "3H"):
        gm.play("ambition.flip", character="ada", stat="str", tn=12, cards=[card])
    gm.do("history.undo")
    with example("luck.py", gm.link) as script:
        assert script.stdout.read() == "Ada: 2 of 3 (67%)\n"


def test_tail_shows_the_last_events_and_follows_until_it_is_interrupted(gm):
    for text in ("one", "two"):
        gm.do("chat.say", text=text)
    with running(TABLELOG, "tail", gm.link, "-n", "1", "--type", "chat.said") as tail:
        assert tail.stdout.readline().endswith("  GM: two\n")
        gm.hero("ada")
        gm.do("chat.say", text="three")
        assert tail.stdout.readline().endswith("  GM: three\n")
        tail.send_signal(signal.SIGINT)
        assert tail.wait() == 0


def test_tail_writes_the_log_as_json_lines(gm):
    gm.do("chat.say", text="ünïcode\n🎲")
    ran = tablelog("tail", "--json", "--after", 0, "--no-follow", env=os.environ | {"TABLELOG_LINK": gm.link})
    assert [json.loads(line) for line in ran.stdout.splitlines()] == gm.log()


def test_tail_says_why_a_link_does_not_work(gm):
    ran = tablelog("tail", gm.link + "x")
    assert (ran.returncode, ran.stderr) == (1, "This token opens no seat. Ask the GM for a link.\n")


def test_users_text_cannot_steer_the_terminal(capsys):
    show_text(Event(seq=7, text="Ada: \x1b[2Jhi\r\n\x9b", audience=("s1",), labels=("typed",)))
    line = capsys.readouterr().out.removesuffix("\n")
    assert line.split() == ["7", "Ada:", "[2Jhi", "[typed]", "[secret]"]
    assert line.isprintable()
