"""Listen on the loopback address, and on no other."""

import selectors
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread
from wsgiref.types import WSGIApplication, WSGIEnvironment

from werkzeug.serving import WSGIRequestHandler, make_server

from propspan.core.errors import UserError
from propspan.detector.server.guards import LOOPBACK

SECONDS_TO_NOTICE_SHUTDOWN = 0.1


class _QuietHandler(WSGIRequestHandler):
    """Keeps no log of requests."""

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        pass


@contextmanager
def listening(app: WSGIApplication, port: int) -> Iterator[str]:
    """Answer requests in the background, and give the address. Port 0 takes any free one."""
    # Werkzeug would end the process if it could not bind the port itself.
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        message = f"Cannot listen on port {port}: {error.strerror}. Choose another with --port."
        raise UserError(message) from None
    with listener:
        server = make_server(
            LOOPBACK, port, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno()
        )
        Thread(target=server.serve_forever, args=[SECONDS_TO_NOTICE_SHUTDOWN], daemon=True).start()
        try:
            yield "http://{}:{}/".format(*listener.getsockname())
        finally:
            server.shutdown()


def has_hung_up(environ: WSGIEnvironment) -> bool:
    """Whether the sender of a request, which has been read whole, has closed the connection."""
    connection: socket.socket = environ["werkzeug.socket"]
    try:
        with selectors.DefaultSelector() as selector:
            selector.register(connection, selectors.EVENT_READ)
            return bool(selector.select(timeout=0)) and not connection.recv(1, socket.MSG_PEEK)
    except OSError, ValueError:
        # It was reset, or the request's thread has already closed this end.
        return True
