"""One page for all the tables on a broker."""

from kozel_table.hall.server import serve_hall

__all__ = ["serve_hall"]
