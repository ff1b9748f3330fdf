import contextlib
from collections.abc import AsyncIterator

from litestar.handlers import BaseRouteHandler

from tablelog.server.services import Services

routes: list[BaseRouteHandler] = []


@contextlib.asynccontextmanager
async def running(services: Services) -> AsyncIterator[None]:
    yield
