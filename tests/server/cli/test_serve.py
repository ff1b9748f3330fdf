import json
import re

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.server import HOST_KEY, eventually, free_port, tablelog


def refusal(*flags):
    finished = tablelog("serve", *flags)
    assert finished.returncode == 1 and "Traceback" not in finished.stderr
    return finished.stderr


def test_a_port_or_data_directory_in_use_gets_a_plain_message(server, tmp_path):
    assert f"Port {server.port} is in use" in refusal("--port", server.port, "--data-dir", tmp_path)
    assert str(server.data_dir) in refusal("--port", free_port(), "--data-dir", server.data_dir)


def test_a_database_that_cannot_be_used_gets_a_plain_message_without_its_password(new_database, tmp_path):
    flags = ["--port", 0, "--data-dir", tmp_path, "--database-url"]
    assert "hunter2" not in refusal(*flags, "host hunter2")
    conninfo = new_database()
    with psycopg.connect(conninfo) as connection:
        connection.execute("CREATE SCHEMA tablelog; CREATE TABLE tablelog.migrations AS SELECT 999 AS version")
    assert "newer Tablelog" in refusal(*flags, conninfo)


def test_the_host_key_is_made_once_and_a_stop_is_clean(new_server):
    server = new_server("--demo", "--public-url", "https://table.example.org/", host_key=None)
    (server.host_key,) = re.findall(r"https://table.example.org/#host=(\S+)", server.output())
    assert len(server.as_host("GET", "/v1/campaigns").json()["campaigns"]) == 2
    gm, key = server.campaign(), server.host_key
    assert gm.link.startswith("https://table.example.org/#campaign=")
    with gm.stream() as live:
        assert server.stop() == 0
        with pytest.raises(ConnectionClosed) as closed:
            live.read()
    assert closed.value.rcvd.code == 1012
    server.flags, server.host_key = (), None
    server.start()
    assert re.findall(r"#host=(\S+)", server.output()) == [key, key]


def test_a_proxy_that_is_not_trusted_is_not_believed(server):
    claim = {"X-Forwarded-Proto": "https"}
    made = server.as_host("POST", "/v1/campaigns", json={"name": "Trial", "game": "craft"}, headers=claim)
    assert made.json()["link"].startswith(f"{server.url}/#")


def test_logs_are_json_and_hold_no_secret(server, gm):
    gm.request("GET", f"/state?token={gm.token}")
    lines = [json.loads(line) for line in server.output().splitlines() if line.startswith("{")]
    assert [line["event"] for line in lines if line.get("campaign") == gm.campaign] == ["campaign_created"]
    assert gm.token not in server.output() and HOST_KEY not in server.output()


def test_an_idle_campaign_leaves_memory_and_comes_back_whole(new_server):
    server = new_server("--idle-seconds", "0.5")
    idle, watched = server.campaign(), server.campaign()
    idle.hero()
    idle.do("ambition.flip", character="ada", stat="dex", boons=1, cards=["3H", "9S"])
    before = idle.state()
    with watched.stream() as live:
        eventually(lambda: server.metric("tablelog_campaigns_in_memory") == 1)
        live.catch_up(watched)
    assert idle.state() == before
    assert idle.do("prompt.answer", prompt=before["prompts"][0]["id"], option=before["prompts"][0]["default"])
