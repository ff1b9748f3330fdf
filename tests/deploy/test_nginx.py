"""deploy/nginx.conf in real nginx, with TLS, before two real servers."""

import json
import os
import ssl
import subprocess
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tablelog.server.cli.remote import Remote
from tablelog_client import Table, Unreachable
from tests.support.server import PATIENCE, Server, Stream, bearer, eventually, free_port

SITE = Path(__file__).parents[2] / "deploy" / "nginx.conf"
MAIN = """
{user} daemon off; pid {folder}/nginx.pid; error_log {folder}/error.log;
events {{}}
http {{ access_log off; {scratch} include {folder}/site.conf; }}
"""


@pytest.fixture
def proxied(new_server, new_database, run_program, tmp_path):
    """nginx, spoken to as if it were a server, and the two servers behind it."""
    database = new_database()
    flags = ["--trusted-proxies", "127.0.0.1", "--rate-limit", "20"]
    servers = [new_server(*flags, database=database, wait=False) for _ in range(2)]
    front = Server(tmp_path, None)
    make_certificate = "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=t"
    subprocess.run(
        [*make_certificate.split(), "-addext", "subjectAltName=IP:127.0.0.1"],
        cwd=tmp_path,
        check=True,
        capture_output=True,
    )
    site = SITE.read_text()
    for theirs, ours in {
        "127.0.0.1:8421": f"127.0.0.1:{servers[0].port}",
        "127.0.0.1:8422": f"127.0.0.1:{servers[1].port}",
        "listen 443": f"listen 127.0.0.1:{front.port}",
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "/etc/ssl/tablelog": str(tmp_path),
        "/var/log/nginx": str(tmp_path),
    }.items():
        assert theirs in site
        site = site.replace(theirs, ours)
    (tmp_path / "site.conf").write_text(site)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = " ".join(f"{kind}_temp_path {tmp_path}/{kind};" for kind in kinds)
    user = "user root;" if os.geteuid() == 0 else ""
    (tmp_path / "nginx.conf").write_text(MAIN.format(user=user, folder=tmp_path, scratch=scratch))
    for server in servers:
        eventually(server.ready)
    run_program("nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf", port=front.port)
    front.tls = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    front.url = f"https://127.0.0.1:{front.port}"
    with httpx.Client(base_url=front.url, verify=front.tls, timeout=PATIENCE, trust_env=False) as front.http:
        yield front, servers


def next_in_feed(lines, text):
    events = (json.loads(line.removeprefix("data:")) for line in lines if line.startswith("data:"))
    return next(event for event in events if event.get("data", {}).get("text") == text)


def test_a_table_plays_through_nginx_on_one_server_and_moves_when_that_dies(proxied, tmp_path, monkeypatch):
    front, servers = proxied
    gm = front.campaign()
    assert gm.link.startswith(f"{front.url}/#")
    assert front.http.get("/metrics").status_code == 404
    player, watcher = gm.invite("Ada"), gm.invite("Overlay", "spectator")
    feed_url = f"{gm.path}/feed?token={watcher.token}"

    def hear_a_line(text):
        with (
            connect(f"wss://127.0.0.1:{front.port}{gm.path}/stream", ssl=front.tls, proxy=None) as socket,
            front.http.stream("GET", feed_url) as feed,
        ):
            assert feed.status_code == 200
            socket.send(json.dumps({"type": "hello", "token": player.token}))
            stream = Stream(socket)
            (said,) = gm.do("chat.say", text=text)
            stream.reach(said["seq"])
            assert stream.events[-1] == said
            assert next_in_feed(feed.iter_lines(), text) == said

    hear_a_line("before")
    holding = [server for server in servers if server.metric("tablelog_campaigns_in_memory")]
    assert len(holding) == 1, "every request for a campaign goes to one server"

    # Larger than nginx allows by default: the refusal must be the server's, in words.
    refusal = gm.send("chat.say", text="x" * 1_100_000)
    assert (refusal.status_code, bool(refusal.json()["detail"])) == (413, True)

    def guesses(count, source):
        transport = httpx.HTTPTransport(verify=front.tls, local_address=source)
        with httpx.Client(base_url=front.url, transport=transport, headers=bearer("tl_guess")) as http:
            claims = ({"X-Forwarded-For": f"192.0.2.{n}"} for n in range(count))
            return {http.get(f"{gm.path}/state", headers=claim).status_code for claim in claims}

    # Failed sign-ins count against the address that nginx saw: not nginx's own, nor one that the client claims.
    assert guesses(40, "127.0.0.2") == {401, 429}
    assert guesses(10, "127.0.0.1") == {401}

    with pytest.raises(Unreachable, match="SSL_CERT_FILE"), Table(player.link):
        pass
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
    with Table(player.link) as table:
        assert next(table.views()) == Remote.from_link(player.link).get("/state")

    holding[0].kill()
    assert front.http.head(feed_url).status_code < 500  # nginx meets the dead server with a token in hand
    hear_a_line("after")
    logged = (tmp_path / "tablelog.log").read_text() + (tmp_path / "error.log").read_text()
    assert "/feed" in logged
    assert watcher.token not in logged
