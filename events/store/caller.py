"""One short call after another, straight through libpq: every command waits for one."""

import asyncio
import time

import psycopg
from psycopg.errors import error_from_result
from psycopg.pq import ExecStatus
from psycopg.pq.abc import PGresult

from tablelog.events.store.database import Connection
from tablelog.events.store.errors import OutcomeUnknown


class Caller:
    """Owns its connection. It listens between calls too, so it is `closed` as soon as Postgres hangs up."""

    def __init__(self, connection: Connection, patience: float) -> None:
        self.closed = False
        self._connection, self._libpq, self._socket = connection, connection.pgconn, connection.pgconn.socket
        self._patience, self._loop = patience, asyncio.get_running_loop()
        self._answer: asyncio.Future[bytes] | None = None
        self._results: list[PGresult] = []
        self._deadline = 0.0
        self._watchdog: asyncio.TimerHandle | None = None
        self._loop.add_reader(self._socket, self._read)

    def call(self, query: bytes, parameter: bytes) -> asyncio.Future[bytes]:
        """The query's one value, as text. It fails with Postgres's own error, or with `OutcomeUnknown`."""
        answer = self._answer = self._loop.create_future()
        self._deadline = time.monotonic() + self._patience
        if self._watchdog is None:
            self._watchdog = self._loop.call_later(self._patience, self._check_deadline)
        try:
            self._libpq.send_query_params(query, [parameter])
            if self._libpq.flush():
                self._loop.add_writer(self._socket, self._write)
        except psycopg.Error as error:
            self.close(str(error))
        return answer

    def close(self, reason: str = "the connection was closed") -> None:
        if self.closed:
            return
        self.closed = True
        self._loop.remove_reader(self._socket)
        self._loop.remove_writer(self._socket)
        if self._watchdog is not None:
            self._watchdog.cancel()
        self._libpq.finish()
        if self._answer is not None and not self._answer.done():
            self._answer.set_exception(OutcomeUnknown(reason))

    def _write(self) -> None:
        try:
            if not self._libpq.flush():
                self._loop.remove_writer(self._socket)
        except psycopg.Error as error:
            self.close(str(error))

    def _read(self) -> None:
        libpq = self._libpq
        try:
            libpq.consume_input()
            if self._answer is None:
                libpq.consume_input()  # after Postgres's parting message, the end of the stream
                return
            while not libpq.is_busy():
                if (result := libpq.get_result()) is None:
                    self._settle(self._answer)
                    return
                self._results.append(result)
        except psycopg.Error as error:
            self.close(str(error))

    def _settle(self, answer: asyncio.Future[bytes]) -> None:
        results, self._results = self._results, []
        errors = [error_from_result(result) for result in results if result.status != ExecStatus.TUPLES_OK]
        if errors and (self._connection.closed or errors[0].sqlstate is None):
            self.close(str(errors[0]))
            return
        self._answer = None
        if answer.cancelled():
            return
        if errors:
            answer.set_exception(errors[0])
        else:
            answer.set_result(results[0].get_value(0, 0) or b"")

    def _check_deadline(self) -> None:
        """One timer serves many calls, as setting one for each costs more than the call."""
        self._watchdog = None
        if self._answer is None:
            return
        if (left := self._deadline - time.monotonic()) > 0:
            self._watchdog = self._loop.call_later(left, self._check_deadline)
        else:
            self.close("Postgres did not answer in time")
