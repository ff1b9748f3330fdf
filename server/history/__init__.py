"""Audit and replay: sessions, timelines, causes, recaps, forks, archives and erasure."""

from tablelog.server.history import archive_routes, erasure, forks, retelling_routes
from tablelog.server.history.shelf import running

__all__ = ["routes", "running"]

routes = [*archive_routes.routes, *erasure.routes, *forks.routes, *retelling_routes.routes]
