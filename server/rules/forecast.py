"""What a seat is told about a flip or roll before making it."""

from msgspec import Struct


class Factor(Struct, frozen=True):
    """A modifier and its source. In a card game, boons count above zero and banes below."""

    source: str
    value: int


class Forecast(Struct, frozen=True):
    """`odds` gives the chance, from 0 to 1, of each named outcome: only from what the asking seat could know."""

    summary: str
    factors: tuple[Factor, ...]
    target: int | None
    odds: dict[str, float]


class Foreseen(Exception):
    def __init__(self, forecast: Forecast) -> None:
        self.forecast = forecast
