import asyncio
import os
import signal

import pytest

from tablelog.events.store.database import Database
from tablelog.events.store.errors import Unavailable


def test_a_read_from_a_hung_postgres_is_given_up_and_the_next_gets_a_new_connection(postgres):
    async def scenario():
        async with Database(postgres, patience=1) as database:
            with pytest.raises(Unavailable):
                async with database.connection() as connection:
                    hung = connection.info.backend_pid
                    os.kill(hung, signal.SIGSTOP)
                    try:
                        await connection.execute("SELECT 1")
                    finally:
                        os.kill(hung, signal.SIGCONT)
            assert await database.row("SELECT pg_backend_pid() <> %s", [hung]) == (True,)

    asyncio.run(scenario())
