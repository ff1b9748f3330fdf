"""Two servers on one database, one of them behind a wire that fails."""

import json
import socket

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.crowd import Crowd
from tests.support.server import Server, Stream, eventually
from tests.support.wire import Wire


@pytest.fixture(scope="module")
def wire(server):
    wire = Wire(server.database)
    yield wire
    wire.close()


@pytest.fixture(scope="module")
def remote(wire, tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("remote"), wire.conninfo).start()
    yield running
    running.stop()


def test_two_servers_write_to_one_campaign(server, remote, gm):
    with Crowd(gm, server, remote) as crowd:
        crowd.plays_on(150)
    assert remote.metric("tablelog_conflicts_total") > 0
    assert not crowd.setbacks


def test_a_connection_cut_between_commit_and_its_reply(remote, wire):
    gm = remote.campaign()
    with gm.stream() as live:
        wire.cutting_next_commit = True
        lost = gm.send("dice.roll", id="cut", expression="1d1000")
        assert (lost.status_code, lost.json()["code"]) == (503, "outcome_unknown")
        live.until("update")
        assert gm.do("dice.roll", id="cut", expression="1d1000") == live.events == gm.log(type="dice.rolled")
    with Crowd(gm, remote) as crowd:
        for _ in range(3):
            wire.cutting_next_commit = True
            crowd.plays_on(10)
    assert crowd.setbacks["outcome_unknown"] >= 3


def test_while_postgres_is_away_commands_get_503_and_sockets_stay_open(remote, wire):
    gm = remote.campaign()
    with gm.stream() as live:
        wire.go_down()
        try:
            assert live.send("chat.say", text="anyone?")["problem"]["status"] == 503
            refused = gm.send("chat.say", text="anyone?")
            assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
            assert [remote.http.get(route).status_code for route in ("/healthz", "/readyz")] == [200, 503]
        finally:
            wire.down = False
        eventually(remote.ready)
        assert live.send("chat.say", text="back")["type"] == "ack"
        assert [event["data"]["text"] for event in live.events] == ["back"]


def test_a_lost_notification_only_delays(server, remote, wire, gm):
    wire.losing_notifications = True
    try:
        with gm.through(remote).stream(after=0) as live:
            eventually(lambda: live.catch_up(gm) or wire.notifications_lost)
            live.catch_up(gm)
            assert (live.events, live.state) == (gm.log(), gm.state())
    finally:
        wire.losing_notifications = False


def test_a_notification_delivers_without_the_poll(server, remote, gm):
    waiting = """
        SELECT FROM pg_locks JOIN pg_database ON oid = database
        WHERE datname = current_database() AND relation = 'tablelog.servers'::regclass AND NOT granted
    """
    with gm.stream() as live, psycopg.connect(server.database) as connection:
        eventually(lambda: connection.execute("SELECT FROM tablelog.servers").rowcount >= 2)
        connection.execute("LOCK tablelog.servers")  # each server's poll begins there
        eventually(lambda: connection.execute(waiting).rowcount == 2)
        live.catch_up(gm.through(remote))
    assert live.state == gm.state()


def test_a_stale_server_checks_the_log_before_it_refuses_or_reads(remote, gm):
    there = gm.through(remote)
    there.state()
    gm.npc()
    assert there.do("character.edit", character="orc", name="Gruk")
    assert gm.character("orc")["name"] == "Gruk"
    assert gm.do("session.start", id="start") == there.do("session.start", id="start")


def test_presence_and_revocation_reach_the_other_server(remote, gm):
    ada = gm.invite("Ada")
    with gm.stream(presence=True) as screen, ada.through(remote).stream() as phone:
        while ada.id not in screen.until("presence")["seats"]:
            pass
        gm.request("DELETE", f"/seats/{ada.id}")
        assert ada.through(remote).send("chat.say", text="still here?").status_code == 401
        with pytest.raises(ConnectionClosed) as closed:
            phone.read()
        assert closed.value.rcvd.code == 1008
        assert ada.id not in screen.until("presence")["seats"]


def test_a_redaction_reaches_the_other_server(remote, gm):
    there = gm.invite("Ada").through(remote)
    (said,) = there.do("chat.say", text="regrettable")
    with there.stream() as phone:
        gm.request("POST", "/redact", json={"seq": said["seq"]}).raise_for_status()
        assert [(event["type"], event["data"]["seq"]) for event in phone.until("update")["events"]] == [
            ("chat.redacted", said["seq"])
        ]
    with there.stream(after=0) as rejoined:
        assert "regrettable" not in json.dumps([rejoined.frames, there.log(), there.state()])


def test_a_client_that_never_reads_is_let_go_and_holds_up_nobody(server, gm):
    closed_before = server.metric("tablelog_slow_sockets_total")
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    with gm.socket(sock=narrow, max_queue=1, close_timeout=0) as deaf, gm.stream(after=0) as attentive:
        deaf.send(json.dumps({"type": "hello", "token": gm.token}))
        for _ in range(1000):
            assert attentive.send("chat.say", text="🂡" * 10_000)["type"] == "ack"
            if server.metric("tablelog_slow_sockets_total") > closed_before:
                break
        else:
            pytest.fail("80 MB were queued for one socket")
        with gm.stream(after=0) as resumed:
            assert resumed.events == attentive.events == gm.log()
            assert resumed.state == attentive.state == gm.state()
        heard = Stream(deaf)
        with pytest.raises(ConnectionClosed) as closed:
            heard.until("the end")
        assert closed.value.rcvd.code == 1013
        assert heard.events and heard.events == gm.log(after=heard.events[0]["seq"] - 1)[: len(heard.events)]
