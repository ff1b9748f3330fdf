import pytest

from tests.server.rules.ambition.support import AmbitionTable


@pytest.fixture
def table():
    return AmbitionTable()


@pytest.fixture
def audited():
    """A table that checks every seat's view and patch after every command."""
    return AmbitionTable(audited=True)
