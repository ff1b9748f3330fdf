"""The flags that hold addresses. Unchecked, a slip shows only as a dead link or a rule that never applies."""

import ipaddress
from urllib.parse import SplitResult, urlsplit

from tablelog.server.errors import SetupError

EVERY_ADDRESS = "0.0.0.0"
_USUAL_PORTS = {"http": 80, "https": 443}


def listening_address(host: str, lan: bool) -> str:
    try:
        host.encode("idna")
    except UnicodeError:
        raise SetupError(f'--host has "{host}", which is no address or name. Give one such as 127.0.0.1.') from None
    return EVERY_ADDRESS if lan else host


def public_address(url: str | None) -> str | None:
    if not url:
        return None
    if (parts := _parts(url)) is None or parts.scheme not in _USUAL_PORTS:
        raise SetupError("--public-url must be a whole address, such as https://table.example.org.")
    if _goes_on(parts):
        raise SetupError(
            f"--public-url must end after its name and port, as {_origin(parts)} does: "
            "the browser table works only at the root of an address."
        )
    return _origin(parts)


def proxies(listed: str) -> str:
    entries = _entries(listed)
    for entry in entries if entries != ["*"] else ():
        try:
            ipaddress.ip_network(entry)
        except ValueError:
            raise SetupError(
                f'--trusted-proxies has "{entry}", which is no IP address or network. '
                "Give them between commas, such as 127.0.0.1,10.0.0.0/8."
            ) from None
    return ",".join(entries)


def origins(listed: str) -> tuple[str, ...]:
    return tuple(entry if entry in ("*", "null") else _checked_origin(entry) for entry in _entries(listed))


def _checked_origin(entry: str) -> str:
    if (parts := _parts(entry)) is None or _goes_on(parts):
        raise SetupError(
            f'--allow-origins has "{entry}", which is no origin. '
            f"Give a scheme and a name with no path, such as {_origin(parts) if parts else 'https://example.org'}."
        )
    return _origin(parts)


def _entries(listed: str) -> list[str]:
    return [entry.strip() for entry in listed.split(",") if entry.strip()]


def _parts(url: str) -> SplitResult | None:
    try:
        parts = urlsplit(url.strip())
        return parts if parts.scheme and parts.hostname and parts.port != 0 and " " not in parts.netloc else None
    except ValueError:
        return None


def _goes_on(parts: SplitResult) -> bool:
    return bool(parts.path.strip("/") or parts.query or parts.fragment)


def _origin(parts: SplitResult) -> str:
    """As a browser writes it."""
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(f':{_USUAL_PORTS.get(parts.scheme)}')}"
