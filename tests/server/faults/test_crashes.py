"""Each `Crowd` ends by checking the log against all that its clients were told."""

import os
import sys
from pathlib import Path

import psycopg
import pytest

from tests.support.crowd import Crowd, kill_postgres
from tests.support.server import Server, eventually


def test_kill_9_of_the_server_and_then_of_postgres_under_load(new_server):
    server = new_server(database=False)
    with Crowd(server.campaign(), server) as crowd:
        crowd.plays_on()
        server.kill()
        server.start()
        crowd.plays_on()
        eventually(lambda: [watcher.connections for watcher in crowd.watchers] == [2, 2])
        kill_postgres(server.data_dir)
        eventually(lambda: crowd.setbacks.keys() & {"database_unavailable", "outcome_unknown"})
        crowd.plays_on()
    assert crowd.setbacks["no_connection"]
    assert [watcher.connections for watcher in crowd.watchers] == [2, 2]


@pytest.mark.skipif(sys.platform != "linux", reason="a small disk is made with a Linux mount namespace")
def test_a_full_disk(tmp_path):
    as_user = [] if os.geteuid() == 0 else ["--map-current-user", "--keep-caps"]
    mount = 'mkdir -p "$0" && mount -t tmpfs -o size=100m,mode=700 none "$0" && exec "$@"'
    server = Server(tmp_path, None, wrapper=["unshare", *as_user, "--mount", "sh", "-c", mount, tmp_path / "data"])
    try:
        ballast = Path(f"/proc/{server.start().process.pid}/root{server.data_dir}/ballast")
        with Crowd(server.campaign(), server) as crowd:
            crowd.plays_on()
            with ballast.open("wb", buffering=0) as filling, pytest.raises(OSError, match="No space"):
                while True:
                    filling.write(bytes(2**20))
            eventually(lambda: crowd.setbacks["database_unavailable"] > 5)
            eventually(lambda: server.http.get("/readyz").status_code == 503)
            ballast.unlink()
            crowd.plays_on()
            eventually(server.ready)
        assert [watcher.connections for watcher in crowd.watchers] == [1, 1]
    finally:
        server.stop()


@pytest.fixture
def forgetful(new_server):
    """A server that lets a campaign go at once, so that each request after a pause loads it again."""
    server = new_server("--idle-seconds", "0.2")
    server.forget = lambda: eventually(lambda: server.metric("tablelog_campaigns_in_memory") == 0)
    return server


def test_a_corrupt_snapshot_or_log_costs_no_event_and_no_other_campaign(forgetful):
    gm, broken = forgetful.campaign(), forgetful.campaign()
    with Crowd(gm, forgetful) as crowd:
        crowd.plays_on()
    before = gm.state()
    forgetful.forget()
    with psycopg.connect(forgetful.database, autocommit=True) as connection:
        corrupt = "UPDATE tablelog.snapshots SET body = set_byte(body, 500, get_byte(body, 500) # 1) WHERE seq = %s"
        eventually(lambda: connection.execute(corrupt, [before["seq"]]).rowcount)
        connection.execute("ALTER TABLE tablelog.events DISABLE TRIGGER only_erasure")
        connection.execute("UPDATE tablelog.events SET body = '{' WHERE campaign = %s AND seq = 2", [broken.campaign])
    assert broken.request("GET", "/state").json()["code"] == "campaign_unloadable"
    assert gm.state() == before
    assert "snapshot_dropped" in forgetful.output()
    assert gm.do("chat.say", text="unharmed")
