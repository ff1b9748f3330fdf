import pytest

from tests.server.rules.craft.craft_table import TRAINED, CraftTable


@pytest.fixture
def table():
    return CraftTable()


@pytest.fixture
def quick():
    """The same, faster: without checking each seat's patches."""
    return CraftTable(audited=False)


@pytest.fixture
def ada(quick):
    quick.hero(skills=TRAINED)
    return quick
