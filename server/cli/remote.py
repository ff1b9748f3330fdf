"""Talking to a running server from the command line, with a seat's link or the host key."""

import contextlib
import os
import uuid
from collections.abc import Iterator
from typing import Annotated, Any, Self
from urllib.parse import parse_qs, urlsplit

import httpx
from cyclopts import Parameter

from tablelog.server.errors import SetupError

Link = Annotated[str, Parameter(env_var="TABLELOG_LINK", help="A seat's link, in quotes, as it is handed out.")]
ServerUrl = Annotated[
    str,
    Parameter(
        env_var="TABLELOG_URL",
        help="The server's address, with the host key in TABLELOG_HOST_KEY; or the link that it prints as it starts.",
    ),
]
LOCAL_SERVER = "http://127.0.0.1:8420"


def is_link(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def _parts(link: str) -> tuple[str, dict[str, str]]:
    """The server's address, and the fields of the fragment."""
    try:
        if not is_link(link) or not httpx.URL(link).host:
            raise ValueError(link)
        parts = urlsplit(link)
    except (ValueError, httpx.InvalidURL):
        raise SetupError(f"That is not a link. One begins like {LOCAL_SERVER}/.") from None
    fields = {name: values[0] for name, values in parse_qs(parts.fragment).items()}
    return parts._replace(query="", fragment="").geturl().rstrip("/"), fields


class Remote:
    """Anything but a success raises a `SetupError`, with the server's own words where it has any."""

    def __init__(self, server: str, path: str, token: str) -> None:
        self.server, self._path = server, path
        self._http = httpx.Client(
            headers={b"Authorization": f"Bearer {token}".encode()},
            timeout=httpx.Timeout(None, connect=10),
            verify=httpx.create_ssl_context(),  # heeds SSL_CERT_FILE, also where proxies are passed over
            trust_env=urlsplit(server).hostname not in ("127.0.0.1", "localhost", "::1"),
        )

    @classmethod
    def from_link(cls, link: str) -> Self:
        server, fields = _parts(link.strip())
        if not fields.get("campaign", "").isalnum() or "token" not in fields:
            raise SetupError("A seat's link ends in #campaign=…&token=…. Put all of it in quotes, because of the &.")
        return cls(server, f"/v1/campaigns/{fields['campaign']}", fields["token"])

    @classmethod
    def as_host(cls, link: str) -> Self:
        server, fields = _parts(link.strip())
        if not (key := fields.get("host") or os.environ.get("TABLELOG_HOST_KEY")):
            raise SetupError("This needs the host key. Set TABLELOG_HOST_KEY, or give --server the link that holds it.")
        return cls(server, "/v1/campaigns", key)

    @contextlib.contextmanager
    def stream(self, method: str, route: str, **options: Any) -> Iterator[httpx.Response]:
        try:
            with self._http.stream(method, self.server + self._path + route, **options) as reply:
                if not reply.is_success:
                    reply.read()
                    raise SetupError(_refusal(reply))
                yield reply
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise SetupError(f"{self.server} cannot be reached: {error}. Is the server running?") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise SetupError(
                f"The exchange with {self.server} broke off ({type(error).__name__}). Try again."
            ) from None

    def request(self, method: str, route: str, **options: Any) -> Any:
        with self.stream(method, route, **options) as reply:
            reply.read()
        try:
            return reply.json() if reply.content else None
        except ValueError:
            raise SetupError(f"What answers at {self.server} is not Tablelog.") from None

    def get(self, route: str, **query: Any) -> Any:
        return self.request("GET", route, params=given(query))

    def send(self, type: str, **fields: Any) -> list[dict[str, Any]]:
        """The events of a command."""
        answer = self.request("POST", "/commands", json={"id": str(uuid.uuid4()), "type": type, **fields})
        return list(answer["events"])

    def events(self, **query: Any) -> Iterator[dict[str, Any]]:
        page = {"next": query.pop("after", 0)}
        while page["next"] is not None:
            page = self.get("/events", after=page["next"], limit=1000, **query)
            yield from page["events"]


def given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _refusal(reply: httpx.Response) -> str:
    try:
        return str(reply.json()["detail"])
    except (ValueError, KeyError, TypeError):
        return f"The server answered {reply.status_code} {reply.reason_phrase}."
