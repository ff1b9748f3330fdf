import pytest

from tests.support.evening import GAMES


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.fixture
def restore(server):
    return lambda archive: server.as_host("POST", "/v1/campaigns/import", content=archive)
