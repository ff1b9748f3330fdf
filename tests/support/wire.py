"""A relay between a server and Postgres, which can be made to fail as a network does."""

import contextlib
import socket
import threading

from psycopg.conninfo import conninfo_to_dict, make_conninfo

NOTIFICATION = b"A"
READY = b"Z"


class Wire:
    def __init__(self, conninfo):
        address = conninfo_to_dict(conninfo)
        self._postgres = f"{address['host']}/.s.PGSQL.{address['port']}"
        self._listener = socket.create_server(("127.0.0.1", 0))
        port = self._listener.getsockname()[1]
        self.conninfo = make_conninfo(conninfo, host="127.0.0.1", port=port, sslmode="disable", gssencmode="disable")
        self.down = False
        self.losing_notifications = False
        self.notifications_lost = 0
        # Set it, and the next commit is carried out but its reply never arrives.
        self.cutting_next_commit = False
        self._open = set()
        threading.Thread(target=self._accept, daemon=True).start()

    def go_down(self):
        self.down = True
        for end in list(self._open):
            _hang_up(end)

    def close(self):
        self.go_down()
        _hang_up(self._listener)

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._relay, args=[client], daemon=True).start()

    def _relay(self, client):
        with client, socket.socket(socket.AF_UNIX) as postgres, contextlib.suppress(OSError):
            self._open.add(client)
            try:
                if not self.down:
                    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    postgres.connect(self._postgres)
                    doomed = threading.Event()
                    threading.Thread(target=self._requests, args=[client, postgres, doomed], daemon=True).start()
                    self._replies(client, postgres, doomed)
            finally:
                self._open.discard(client)
                _hang_up(client)

    def _requests(self, client, postgres, doomed):
        with contextlib.suppress(OSError):
            while data := client.recv(65_536):
                if self.cutting_next_commit and b"tablelog.append(" in data:
                    self.cutting_next_commit = False
                    doomed.set()
                postgres.sendall(data)
        _hang_up(postgres)

    def _replies(self, client, postgres, doomed):
        with postgres.makefile("rb") as replies:
            while len(head := replies.read(5)) == 5:
                message = head + replies.read(int.from_bytes(head[1:]) - 4)
                if doomed.is_set():
                    if head[:1] == READY:
                        return
                elif head[:1] == NOTIFICATION and self.losing_notifications:
                    self.notifications_lost += 1
                else:
                    client.sendall(message)


def _hang_up(end):
    with contextlib.suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
