"""Checks and headers for every request, and the page or JSON that reports an error."""

import errno
import logging
from typing import Any
from urllib.parse import urlsplit

from litestar import Response
from litestar.connection import ASGIConnection
from litestar.datastructures import MutableScopeHeaders
from litestar.exceptions import HTTPException
from litestar.handlers import BaseRouteHandler
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from flagplot.campaign import CampaignFileError
from flagplot.campaign.errors import Conflict, Forbidden, RuleFault, Stale
from flagplot.campaign.storage.journal import one_position
from flagplot.campaign.storage.store import TOO_MANY_FILES, Unreadable
from flagplot.kernel import FlagplotError
from flagplot.web.api import Problem
from flagplot.web.auth import AnyRequest, NoEntry, check_host_key
from flagplot.web.folder import NoSuchCampaign
from flagplot.web.limits import TOO_DEEP, TooOften
from flagplot.web.pages import page

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # Links are secrets, and stand in the address.
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_STATUS: dict[type[Exception], int] = {
    NoEntry: 404,
    NoSuchCampaign: 404,
    Forbidden: 403,
    Stale: 409,
    Conflict: 409,
    TooOften: 429,
    RuleFault: 500,
    CampaignFileError: 503,
}
# The details would count the entries, for a visitor whose link could not even be checked.
_DAMAGED = "The campaign's file is damaged. Tell the host, who can restore a backup."
_PLAIN_WORDS = {
    404: "There is no such page.",
    405: "That page is reached by a button, not by its address.",
    413: "That is too much to send at once.",
}


async def add_headers(message: Message, scope: Scope) -> None:
    if message["type"] == "http.response.start":
        headers = MutableScopeHeaders.from_message(message)
        headers.update(HEADERS)
        headers["Cache-Control"] = "no-cache" if scope["path"].startswith("/static/") else "no-store"


def one_moment(app: ASGIApp) -> ASGIApp:
    async def held(scope: Scope, receive: Receive, send: Send) -> None:
        with one_position():
            await app(scope, receive, send)

    return held


async def host_only(connection: ASGIConnection[Any, Any, Any, Any], _: BaseRouteHandler) -> None:
    """Refuse a wrong host's key before a large body is read, whatever the route asks for."""
    check_host_key(connection.app.state.site, connection.path_params["key"])


async def same_site(connection: ASGIConnection[Any, Any, Any, Any], _: BaseRouteHandler) -> None:
    """Refuse a form sent from another site. It is a second defence, since no cookie is ever set."""
    if connection.scope.get("method") in ("GET", "HEAD"):
        return
    # With no referrer, a browser gives "null" as the origin of this site's own forms.
    origin = connection.headers.get("origin", "null")
    own = (connection.headers.get("host"), urlsplit(connection.app.state.site.address).netloc)
    if connection.headers.get("sec-fetch-site") == "cross-site" or (
        origin != "null" and origin.partition("://")[2] not in own
    ):
        raise Forbidden("That request came from another site, so it was not taken.")


def explain(request: AnyRequest, error: Exception) -> Response[Any]:
    api = request.scope["path"].startswith("/api/")
    if isinstance(error, FlagplotError):
        status = next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 400)
        # The file's place on the host's disk is not for players.
        text = str(error)
        if not request.scope["path"].startswith("/host/") and isinstance(error, CampaignFileError):
            text = text.replace(f"{request.app.state.site.folder.path}", "").lstrip("/\\")
            text = _DAMAGED if isinstance(error, Unreadable) else text
    elif api and isinstance(error, RecursionError):
        status, text = 400, TOO_DEEP
    elif isinstance(error, OSError) and error.errno in (errno.EMFILE, errno.ENFILE):
        return Response(f"{TOO_MANY_FILES.capitalize()}.", status_code=503, media_type="text/plain")
    elif isinstance(error, HTTPException) and error.status_code < 500:
        status = error.status_code
        detail = f" {error.extra}" if api and error.extra else ""
        text = _PLAIN_WORDS.get(status, f"That request cannot be read.{detail}")
    else:
        logging.getLogger("flagplot").error("A page failed: %r", error, exc_info=error)
        status, text = 500, "The referee failed at that. Nothing has been lost; please report the fault."
    response: Response[Any] = (
        Response(Problem(text, getattr(error, "rule", "")), status_code=status)
        if api
        else page("problem", status, text=text, field=getattr(error, "field", ""))
    )
    if isinstance(error, TooOften):
        response.set_header("Retry-After", str(error.seconds))
    return response
