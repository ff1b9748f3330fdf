import contextlib
import socket
import socketserver
import threading

import pytest


class Flaky(socketserver.ThreadingTCPServer):
    """Stands before the test's server. It hangs up in place of passing on each of the `lost` bytes, in turn."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.upstream, self.lost, self.cuts = port, [], 0

    def link(self, seat):
        return seat.link.replace(f":{self.upstream}/", f":{self.server_address[1]}/")


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        flaky = self.server
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", flaky.upstream)) as upstream:
            threading.Thread(target=self.forward, args=(upstream,), daemon=True).start()
            while chunk := upstream.recv(65536):
                if flaky.lost and flaky.lost[0] in chunk:
                    del flaky.lost[0]
                    flaky.cuts += 1
                    self.request.shutdown(socket.SHUT_RDWR)
                    return
                self.request.sendall(chunk)

    def forward(self, upstream):
        with contextlib.suppress(OSError):
            while chunk := self.request.recv(65536):
                upstream.sendall(chunk)
            upstream.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def flaky(server):
    with Flaky(server.port) as relay:
        threading.Thread(target=relay.serve_forever, args=(0.02,), daemon=True).start()
        yield relay
        relay.shutdown()
