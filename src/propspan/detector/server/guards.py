"""Keep other web sites away from the server.

Any page that the user has open can send requests to a loopback address, and one whose own name
resolves to that address can read the answers too. The first gives itself away by the headers that
browsers add, and the second by its `Host`.
"""

from flask import Flask, Response, request
from werkzeug.exceptions import Forbidden

LOOPBACK = "127.0.0.1"
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guard(app: Flask) -> None:
    """Make the app answer only its own page and programs on this machine."""
    # With any port, so that a tunnel from another port works.
    app.config["TRUSTED_HOSTS"] = [LOOPBACK, "localhost"]
    app.before_request(_refuse_other_sites)
    app.after_request(_add_headers)


def _refuse_other_sites() -> None:
    own_origin = f"http://{request.host}"
    foreign_origin = request.headers.get("Origin", own_origin) != own_origin
    foreign_site = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    # Following a link to the empty form is harmless.
    follows_link = (
        request.endpoint == "page" and request.headers.get("Sec-Fetch-Dest") == "document"
    )
    if foreign_origin or (foreign_site and not follows_link):
        raise Forbidden("propspan answers no requests from other sites.")


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    return response
