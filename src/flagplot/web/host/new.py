"""The host's page for beginning a campaign."""

import hashlib
from contextlib import suppress

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery
from litestar.response import Redirect

from flagplot.campaign import Campaign
from flagplot.display import Grid
from flagplot.files import BadFile, Upload, load_scenario, settings_of
from flagplot.files.scenarios.copying import scenario_zip
from flagplot.files.scenarios.loading import load
from flagplot.files.tables.export import MEDIA_TYPES, scenario_table
from flagplot.files.text import join_list
from flagplot.kernel import FlagplotError, Seat, Table
from flagplot.kernel.chance import FastChance
from flagplot.kernel.game import Game, bot_kinds
from flagplot.kernel.registry import AnySystem
from flagplot.web.form_data import GivenPosted, Posted
from flagplot.web.host.campaigns import enter
from flagplot.web.pages import Look, Page, download, page
from flagplot.web.site import GivenSite, Site

_UPLOADS_KEPT = 8


def source_of(site: Site, scenario: str) -> str | Upload:
    return site.scenarios.get(scenario, scenario)


def remember_scenario(site: Site, upload: Upload) -> str:
    """Keep a scenario of the host's own, and give the name that it is begun by."""
    name = f"own-{hashlib.sha256(upload.data).hexdigest()[:12]}"
    site.scenarios = dict([*site.scenarios.items(), (name, upload)][-_UPLOADS_KEPT:])
    return name


def _remember(site: Site, scenario: str, posted: Posted) -> Posted:
    """Keep the form, with the files sent before, so that neither a reload nor a mistake loses any of it.

    A faulty file is kept too. Otherwise the campaign could begin, unnoticed, with our table in its place.
    """
    earlier = site.beginnings.pop(scenario, Posted("", [], {}))
    files = earlier.files | posted.files
    pairs = [(key, value) for key, value in posted.pairs if key not in ("do", "forget")]
    if name := posted.text("forget"):
        files.pop(name, None)
        pairs += [(f"{name}.pasted", ""), ("forgotten", f"{posted.text('forgotten')}.")]
    site.beginnings[scenario] = Posted("", pairs, files)
    site.beginnings = dict([*site.beginnings.items()][-_UPLOADS_KEPT:])
    return site.beginnings[scenario]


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


def players_of(system: AnySystem) -> list[Seat]:
    return Game(system, Table(FastChance(""))).seats[1:]


def _form(site: Site, scenario: str, posted: Posted) -> Page:
    source = source_of(site, scenario)
    system = plain = load_scenario(source, trusted=False)
    settings, problems = _settings(plain, posted), []
    tables = {name: value for name, value in settings.items() if isinstance(value, Upload)}
    try:
        system, notes = load(source, settings, trusted=False)
    except BadFile as error:
        problems, notes = error.problems, []
        # The seats are still listed, and keep their bots, while a table is being mended.
        with suppress(BadFile):
            system = load_scenario(
                source, {k: v for k, v in settings.items() if k not in tables}, trusted=False
            )
    return page(
        "host/new",
        site=site,
        scenario=scenario,
        shipped=scenario not in site.scenarios,
        system=plain,
        settings=settings_of(plain.scenario),
        renamed=dict(zip(plain.sides().values(), system.sides().values(), strict=False)),
        tables=tables,
        read={each.name: each.text for each in settings_of(system.scenario) if not problems},
        overview=[each for each in system.overview() if isinstance(each, Grid)] if tables else [],
        notes=notes,
        seats=players_of(system),
        bot_kinds=bot_kinds(system),
        look=Look(system, system.sides()),
        posted=posted,
        name=posted.text("name") or site.folder.spare_name(plain.scenario.title),
        problems=problems,
        one_to_a_line=lambda names: "\n".join(join_list([name]) for name in names),
    )


@get("/new/{scenario:str}", sync_to_thread=True)
def new_page(site: GivenSite, scenario: FromPath[str]) -> Page:
    return _form(site, scenario, site.beginnings.get(scenario, Posted("", [], {})))


@post("/new/{scenario:str}", sync_to_thread=True)
def begin(site: GivenSite, scenario: FromPath[str], posted: GivenPosted) -> Page | Redirect:
    sent, posted = posted.text("do") == "send", _remember(site, scenario, posted)
    if not sent:
        return _form(site, scenario, posted)
    source = source_of(site, scenario)
    system = load_scenario(source, _settings(load_scenario(source, trusted=False), posted), trusted=False)
    host = posted.text("host")
    held = {seat.id: posted.text(f"bot.{seat.id}") for seat in players_of(system) if seat.id != host}
    bots = {seat: kind for seat, kind in held.items() if kind}
    path = site.folder.new_path(posted.text("name"))
    dice, hints = posted.text("dice") or "referee", not posted.text("no-hints")
    Campaign.create(path, system, host_plays=host, bots=bots, dice=dice, hints=hints).close()
    site.beginnings.pop(scenario, None)
    if host and not all(held.values()):
        return Redirect(site.host_url("campaigns", path.stem), status_code=303)
    return enter(site.folder.open(path.stem), "" if host else "/seats")


@post("/scenarios", sync_to_thread=True)
def upload_scenario(site: GivenSite, posted: GivenPosted) -> Redirect:
    upload = posted.files.get("scenario")
    if not upload:
        raise FlagplotError("Choose a scenario: a .toml file, or a .zip of its folder.")
    load_scenario(upload, trusted=False)
    return Redirect(site.host_url("new", remember_scenario(site, upload)), status_code=303)


@get("/scenarios/{scenario:str}", sync_to_thread=True)
def download_scenario(
    site: GivenSite, scenario: FromPath[str], table: FromQuery[str] = ""
) -> Response[bytes]:
    """A shipped scenario's files, or one of a scenario's tables, to edit."""
    if not table:
        return download(scenario_zip(scenario), f"{scenario}.zip", "application/zip")
    rows = scenario_table(load_scenario(source_of(site, scenario), trusted=False).scenario, table, "xlsx")
    return download(rows, f"{table}.xlsx", MEDIA_TYPES["xlsx"])


ROUTES = [new_page, begin, upload_scenario, download_scenario]
