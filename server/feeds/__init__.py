from litestar.handlers import BaseRouteHandler

routes: list[BaseRouteHandler] = []
