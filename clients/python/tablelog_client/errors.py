"""What the client raises."""


class TablelogError(Exception):
    pass


class BadLink(TablelogError, ValueError):
    """The text is not a seat's link."""


class Refused(TablelogError):
    """The server turned a request down, and nothing changed. `code` is stable; `detail` is for people."""

    def __init__(self, status: int, code: str, detail: str) -> None:
        super().__init__(status, code, detail)
        self.status, self.code, self.detail = status, code, detail

    def __str__(self) -> str:
        return self.detail


class SeatClosed(TablelogError):
    """The link opens no seat: it is wrong or revoked, or its campaign is gone."""


class Unreachable(TablelogError):
    """No answer came in time. A command may have taken effect: to be sure, send it again with `id=error.command`."""

    def __init__(self, message: str, command: str | None = None) -> None:
        super().__init__(message)
        self.command = command
