import contextlib

import pytest

from tests.support.receiver import Receiver
from tests.support.server import eventually


class Hook:
    def __init__(self, gm, url, **fields):
        reply = gm.request("POST", "/webhooks", json={"url": url, **fields})
        assert reply.status_code == 201, reply.text
        self.gm, self.id, self.secret = gm, reply.json()["id"], reply.json()["secret"]

    def post(self, action, **body):
        reply = self.gm.request("POST", f"/webhooks/{self.id}/{action}", json=body)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def once(self, **expected):
        """The hook as the GM is shown it, once it has these values."""

        def matching():
            shown = self.gm.get(f"/webhooks/{self.id}").json()
            return expected.items() <= shown.items() and shown

        return eventually(matching)


@pytest.fixture
def receiver():
    with contextlib.ExitStack() as stack:
        yield lambda *answers, **options: stack.enter_context(Receiver(*answers, **options))


@pytest.fixture
def hook():
    """Adds a hook. It is removed afterwards, so that nothing is posted to a port that another test has taken."""
    made = []

    def add(gm, url, **fields):
        made.append(Hook(gm, url, **fields))
        return made[-1]

    yield add
    for added in made:
        if added.gm.server.process.poll() is None:
            added.gm.request("DELETE", f"/webhooks/{added.id}")
