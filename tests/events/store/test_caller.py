import asyncio

import psycopg
import pytest

from tablelog.events.store.caller import Caller
from tablelog.events.store.database import Database
from tablelog.events.store.errors import OutcomeUnknown


@pytest.fixture
def with_caller(postgres):
    async def run(scenario, patience):
        caller = Caller(await Database(postgres).connect(), patience)
        try:
            await scenario(caller)
        finally:
            caller.close()

    return lambda scenario, patience=60: asyncio.run(run(scenario, patience))


def test_a_parameter_and_an_answer_may_be_larger_than_the_sockets_buffer(with_caller):
    async def scenario(caller):
        assert await caller.call(b"SELECT upper($1)", b"x" * 2**22) == b"X" * 2**22

    with_caller(scenario)


def test_an_error_of_postgres_leaves_the_connection_fit_for_the_next_call(with_caller):
    async def scenario(caller):
        with pytest.raises(psycopg.errors.DivisionByZero):
            await caller.call(b"SELECT 6 / $1::int", b"0")
        assert await caller.call(b"SELECT 6 / $1::int", b"2") == b"3"

    with_caller(scenario)


def test_a_hang_up_between_calls_is_noticed_without_one(with_caller, postgres):
    async def scenario(caller):
        pid = await caller.call(b"SELECT pg_backend_pid() + $1::int", b"0")
        with psycopg.connect(postgres) as other:
            other.execute("SELECT pg_terminate_backend(%s)", [int(pid)])
        async with asyncio.timeout(30):
            while not caller.closed:
                await asyncio.sleep(0.01)

    with_caller(scenario)


def test_a_hang_up_during_a_call_leaves_its_outcome_unknown(with_caller):
    async def scenario(caller):
        with pytest.raises(OutcomeUnknown):
            await caller.call(b"SELECT pg_terminate_backend(pg_backend_pid()), pg_sleep($1::int)", b"30")
        assert caller.closed

    with_caller(scenario)


def test_a_call_that_is_not_answered_leaves_its_outcome_unknown(with_caller):
    async def scenario(caller):
        with pytest.raises(OutcomeUnknown, match="did not answer in time"):
            await caller.call(b"SELECT pg_sleep($1::int)", b"30")
        assert caller.closed

    with_caller(scenario, patience=0.05)
