"""A seat's link."""

from dataclasses import dataclass, field
from typing import Self
from urllib.parse import parse_qs, quote, urlsplit

from .errors import BadLink


@dataclass(frozen=True)
class Link:
    server: str
    campaign: str
    token: str = field(repr=False)

    @classmethod
    def parse(cls, text: str) -> Self:
        """From the link that the GM is given for a seat."""
        try:
            parts = urlsplit(text.strip())
            named = parse_qs(parts.fragment)
            campaign, token = named["campaign"][0], named["token"][0]
            sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except (ValueError, KeyError):
            sound = False
        if not sound or not (token.isascii() and token.isprintable()):
            raise BadLink(
                "This is not a seat's link, which looks like https://HOST/#campaign=ID&token=TOKEN."
                " In a shell, put it in quotes."
            )
        return cls(f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}", campaign, token)

    @property
    def url(self) -> str:
        """Where the campaign's routes start."""
        return f"{self.server.rstrip('/')}/v1/campaigns/{quote(self.campaign, safe='')}"

    @property
    def is_local(self) -> bool:
        """A proxy from the environment could not reach it."""
        return urlsplit(self.server).hostname in ("localhost", "127.0.0.1", "::1")
