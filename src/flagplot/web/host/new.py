"""The host's page for beginning a campaign."""

import hashlib

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery
from litestar.response import Redirect

from flagplot.campaign import Campaign
from flagplot.files import Upload, load_scenario, settings_of
from flagplot.files.scenarios.copying import scenario_zip
from flagplot.files.tables.export import MEDIA_TYPES, scenario_table
from flagplot.kernel import FlagplotError, Seat, Table
from flagplot.kernel.chance import FastChance
from flagplot.kernel.game import Game
from flagplot.kernel.registry import AnySystem
from flagplot.web.form_data import GivenPosted, Posted
from flagplot.web.host.campaigns import enter
from flagplot.web.pages import Look, Page, download, page
from flagplot.web.site import GivenSite, Site

_UPLOADS_KEPT = 8


def _source(site: Site, scenario: str) -> str | Upload:
    return site.scenarios.get(scenario, scenario)


def _settings(system: AnySystem, posted: Posted) -> dict[str, object]:
    """What the form changes. Names come one to a line, and tables as a file or pasted rows."""
    changed: dict[str, object] = {}
    for setting in settings_of(system.scenario):
        name = f"set.{setting.name}"
        if setting.is_table:
            if table := posted.file_or_paste(name):
                changed[setting.name] = table
        elif posted.texts(name) and posted.text(name).strip() != setting.text:
            changed[setting.name] = posted.text(name).strip()
    return changed


def _players(system: AnySystem) -> list[Seat]:
    return Game(system, Table(FastChance(""))).seats[1:]


def _form(site: Site, scenario: str, posted: Posted, problem: str = "") -> Page:
    system = plain = load_scenario(_source(site, scenario), trusted=False)
    try:
        system = load_scenario(_source(site, scenario), _settings(plain, posted), trusted=False)
    except FlagplotError as error:
        problem = problem or str(error)
    return page(
        "host/new",
        site=site,
        scenario=scenario,
        shipped=scenario not in site.scenarios,
        system=plain,
        settings=settings_of(plain.scenario),
        seats=_players(system),
        look=Look(system, system.sides()),
        posted=posted,
        name=posted.text("name") or site.folder.spare_name(plain.scenario.title),
        problem=problem,
    )


@get("/new/{scenario:str}", sync_to_thread=True)
def new_page(site: GivenSite, scenario: FromPath[str]) -> Page:
    return _form(site, scenario, Posted("", [], {}))


@post("/new/{scenario:str}", sync_to_thread=True)
def begin(site: GivenSite, scenario: FromPath[str], posted: GivenPosted) -> Page | Redirect:
    if posted.text("do") != "send":
        return _form(site, scenario, posted)
    source = _source(site, scenario)
    system = load_scenario(source, _settings(load_scenario(source, trusted=False), posted), trusted=False)
    host = posted.text("host")
    held = {seat.id: posted.text(f"bot.{seat.id}") for seat in _players(system) if seat.id != host}
    bots = {seat: kind for seat, kind in held.items() if kind}
    path = site.folder.new_path(posted.text("name"))
    Campaign.create(path, system, host_plays=host, bots=bots, dice=posted.text("dice") or "referee").close()
    if host and not all(held.values()):
        return Redirect(site.host_url("campaigns", path.stem), status_code=303)
    return enter(site.folder.open(path.stem), "" if host else "/seats")


@post("/quick/{scenario:str}", sync_to_thread=True)
def play_a_bot(site: GivenSite, scenario: FromPath[str]) -> Redirect:
    """The first seat against bots, with no questions asked."""
    system = load_scenario(_source(site, scenario), trusted=False)
    first, *others = _players(system)
    path = site.folder.new_path(site.folder.spare_name(system.scenario.title))
    Campaign.create(path, system, host_plays=first.id, bots={seat.id: "standard" for seat in others}).close()
    return enter(site.folder.open(path.stem))


@post("/scenarios", sync_to_thread=True)
def upload_scenario(site: GivenSite, posted: GivenPosted) -> Redirect:
    upload = posted.files.get("scenario")
    if not upload:
        raise FlagplotError("Choose a scenario: a .toml file, or a .zip of its folder.")
    load_scenario(upload, trusted=False)
    name = f"own-{hashlib.sha256(upload.data).hexdigest()[:12]}"
    site.scenarios = dict([*site.scenarios.items(), (name, upload)][-_UPLOADS_KEPT:])
    return Redirect(site.host_url("new", name), status_code=303)


@get("/scenarios/{scenario:str}", sync_to_thread=True)
def download_scenario(
    site: GivenSite, scenario: FromPath[str], table: FromQuery[str] = ""
) -> Response[bytes]:
    """A shipped scenario's files, or one of a scenario's tables, to edit."""
    if not table:
        return download(scenario_zip(scenario), f"{scenario}.zip", "application/zip")
    rows = scenario_table(load_scenario(_source(site, scenario), trusted=False).scenario, table, "xlsx")
    return download(rows, f"{table}.xlsx", MEDIA_TYPES["xlsx"])


ROUTES = [new_page, begin, play_a_bot, upload_scenario, download_scenario]
