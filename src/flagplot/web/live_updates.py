"""Live updates for a full hall: the pages of one link share one pulse, and one drawing of each change."""

import asyncio
import gzip
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from litestar import MediaType, Response, get
from litestar.params import FromPath

from flagplot.campaign.hosting import clock
from flagplot.web import limits
from flagplot.web.auth import AnyRequest, is_live, seat_visit, site_of
from flagplot.web.pages import Page

# Litestar would compress on the event loop, again for each page that asks.
PRECOMPRESSED = "precompressed"
_SHARED_FOR = 3.0


async def pulse_of(request: AnyRequest, campaign: str, key: str) -> str:
    """A link's pulse, or its error. It is worked out once after each write, however many pages ask."""
    opened = site_of(request).folder.campaigns.get(campaign)
    known, asker = opened.pulses if opened else {}, (key, request.query_params.get("as", ""))
    if asker not in known:
        work = asyncio.to_thread(lambda: seat_visit(request, campaign, key).pulse_before)
        known[asker] = asyncio.create_task(work)
    try:
        found = await asyncio.shield(known[asker])
    except BaseException:
        known.pop(asker, None)
        raise
    if opened:
        opened.last_seen = time.monotonic()
    return found


@dataclass(frozen=True)
class _Drawn:
    html: bytes
    packed: bytes


def _drawn(draw: Callable[[], Page]) -> _Drawn:
    html = draw().content.encode(errors="replace")
    return _Drawn(html, gzip.compress(html, 3, mtime=0))


class Updates:
    def __init__(self) -> None:
        self._shared: dict[tuple[str, str, str, str], asyncio.Task[_Drawn]] = {}
        # Python's threads take turns, so more at once would finish no sooner, and would crowd out orders.
        # Each campaign has its own lane, so that a file which is locked holds up no other's pages.
        self._lanes: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def _draw(self, lane: str, draw: Callable[[], Page]) -> _Drawn:
        async with self._lanes[lane]:
            return await asyncio.to_thread(_drawn, draw)

    async def page(
        self, request: AnyRequest, campaign: str, key: str, draw: Callable[[], Page]
    ) -> Response[bytes]:
        lane = campaign if campaign in site_of(request).folder.campaigns else ""
        if is_live(request):
            same = campaign, key, request.url.query, await pulse_of(request, campaign, key)
            if same not in self._shared:
                self._shared[same] = task = asyncio.create_task(self._draw(lane, draw))
                task.add_done_callback(lambda _: self._forget(same, task))
            drawn = await asyncio.shield(self._shared[same])
        else:
            drawn = await self._draw(lane, draw)
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(drawn.html, media_type=MediaType.HTML)
        return Response(drawn.packed, media_type=MediaType.HTML, headers={"Content-Encoding": "gzip"})

    def _forget(self, same: tuple[str, str, str, str], task: asyncio.Task[_Drawn]) -> None:
        failed = task.cancelled() or task.exception()
        task.get_loop().call_later(0 if failed else _SHARED_FOR, self._shared.pop, same)


@get("/pulse", opt=limits.LIGHT)
async def pulse(request: AnyRequest, campaign: FromPath[str], key: FromPath[str]) -> dict[str, Any]:
    """Pages ask every second, and hold no connection open, since a browser allows only six to a server."""
    return {"pulse": await pulse_of(request, campaign, key), "now": clock.now().timestamp()}
