"""The pages and the HTTP API."""

from kozel_table.web.app import Plugin, serve
from kozel_table.web.listener import Site

__all__ = ["Plugin", "Site", "serve"]
