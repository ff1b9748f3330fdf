"""A webhook's receiver on loopback."""

import json
import queue
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.server import PATIENCE


@dataclass
class Delivery:
    path: str
    headers: dict
    body: bytes
    at: float

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def said(self):
        return self.json["data"]["data"]["text"]


class Receiver:
    """Gives its `answers` in turn and then 204. One is a status, (status, headers, body), or an Event to wait for."""

    def __init__(self, *answers, tls=None):
        self.answers, self.deliveries = list(answers), queue.Queue()
        self.most_at_once = self._at_once = 0
        self._lock, self._waited_for = threading.Lock(), []
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                status, headers, answer = receiver._take(Delivery(self.path, dict(self.headers), body, time.time()))
                self.send_response(status)
                for name, value in {"Content-Length": len(answer), **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(answer)

            def log_message(self, *_):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._http.handle_error = lambda *_: None
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)
        self.port = self._http.server_port
        self.url = f"http://127.0.0.1:{self.port}/"
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()

    def _take(self, delivery):
        with self._lock:
            answer = self.answers.pop(0) if self.answers else 204
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
        self.deliveries.put(delivery)
        if isinstance(answer, threading.Event):
            self._waited_for.append(answer)
            answer.wait(PATIENCE)
            answer = 204
        time.sleep(0.002)
        with self._lock:
            self._at_once -= 1
        return answer if isinstance(answer, tuple) else (answer, {}, b"")

    def next(self):
        return self.deliveries.get(timeout=PATIENCE)

    def heard(self, count):
        return [self.next().said for _ in range(count)]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for event in self._waited_for:
            event.set()
        self._http.shutdown()
        self._http.server_close()
