"""The web application: its routes, and who may reach each."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from types import ModuleType
from typing import Any

from litestar import Litestar, Router, get
from litestar.config.compression import CompressionConfig
from litestar.datastructures import State
from litestar.di import Provide
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme
from litestar.params import FromPath
from litestar.static_files import create_static_files_router

from flagplot.kernel import registry
from flagplot.kernel.rulebook import rulebook
from flagplot.web import api, auth, first_page, guards, limits, live_updates, threads, workbench
from flagplot.web.background import Background
from flagplot.web.editor import routes as editor
from flagplot.web.form_data import read_posted
from flagplot.web.host import backups, campaigns, network, new, notices, quick
from flagplot.web.pages import Page, page
from flagplot.web.seat import clock, history, messages, orders, own, picture, printing, rules, table_kit
from flagplot.web.site import Site
from flagplot.web.umpire import corrections, journal, rulings, seats

SEAT = "/play/{campaign:str}/{key:str}"
# Python asks Windows's registry, where programs leave wrong types, and browsers refuse such scripts.
_STATIC_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


@get("/", sync_to_thread=True)
def front_door() -> Page:
    return page("door")


@get("/rules/{name:str}", sync_to_thread=True)
def rulebook_page(name: FromPath[str]) -> Page:
    system = registry.system_named(name)
    return page("rulebook", system=system, rules=rulebook(system))


def _routes() -> list[Any]:
    def given(visit: Any, name: str = "visit") -> dict[str, Provide]:
        return {name: Provide(visit, sync_to_thread=True)}

    def routes(*modules: ModuleType) -> list[Any]:
        return [route for module in modules for route in module.ROUTES]

    pages: list[Any] = [
        front_door,
        rulebook_page,
        create_static_files_router("/static", [Path(__file__).parent / "static"], opt=limits.LIGHT),
        Router(
            SEAT,
            route_handlers=[
                live_updates.pulse,
                *routes(
                    first_page, orders, history, messages, own, rules, printing, table_kit, picture, clock
                ),
            ],
            dependencies=given(auth.seat_visit),
        ),
        Router(
            SEAT,
            route_handlers=routes(journal, corrections, rulings, seats),
            dependencies=given(auth.umpire_visit),
        ),
        Router(
            "/host/{key:str}",
            route_handlers=routes(campaigns, new, quick, backups, network, notices, workbench, editor),
            dependencies=given(auth.host_visit, "site"),
            guards=[guards.host_only],
            request_max_body_size=limits.HOST_BODY,
        ),
    ]
    return [
        Router(
            "/", route_handlers=pages, include_in_schema=False, dependencies={"posted": Provide(read_posted)}
        ),
        Router("/api/{campaign:str}", route_handlers=api.ROUTES, dependencies=given(api.bearer_visit)),
    ]


def create_app(site: Site) -> Litestar:
    for suffix, media_type in _STATIC_TYPES.items():
        mimetypes.add_type(media_type, suffix)

    @asynccontextmanager
    async def lifespan(_: Litestar) -> AsyncIterator[None]:
        limits.allow_more_open_files()
        asyncio.get_running_loop().set_default_executor(threads.FairExecutor())
        background = Background(site.folder)
        background.start()
        try:
            yield
        finally:
            background.stop()
            site.bench.close()
            site.folder.close()

    return Litestar(
        _routes(),
        state=State({"site": site, "allowances": limits.Allowances(), "updates": live_updates.Updates()}),
        lifespan=[lifespan],
        guards=[limits.within_rate, guards.same_site],
        middleware=[threads.by_campaign, guards.one_moment],
        before_send=[guards.add_headers],
        exception_handlers={Exception: guards.explain},
        request_max_body_size=limits.SEAT_BODY,
        multipart_form_part_limit=limits.FORM_FIELDS,
        compression_config=CompressionConfig(
            "gzip", minimum_size=4000, gzip_compress_level=3, exclude_opt_key=live_updates.PRECOMPRESSED
        ),
        # Litestar's own logging would write addresses, and so links.
        logging_config=None,
        openapi_config=OpenAPIConfig(
            "Flagplot",
            version("flagplot"),
            description=api.__doc__,
            path="/schema",
            render_plugins=[JsonRenderPlugin()],
            components=Components(security_schemes={"seat": SecurityScheme("http", scheme="bearer")}),
            security=[{"seat": []}],
        ),
    )
