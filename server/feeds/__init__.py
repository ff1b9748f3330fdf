"""The log as Server-Sent Events."""

from tablelog.server.feeds.route import feed

routes = [feed]
