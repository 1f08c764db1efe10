"""The designer's workbench: odds, studies of balance, and playtests. Other processes do the work."""

import secrets
import time
from typing import Any

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery
from litestar.response import Redirect

from flagplot.analysis import workbench
from flagplot.analysis.comparison import Sweep
from flagplot.analysis.odds import calculator_named, calculators
from flagplot.analysis.parameters import Parameter, input_parameters, setting_parameters
from flagplot.analysis.playtest.running import USUAL_GAMES, Playtester
from flagplot.analysis.reports.odds import Answer
from flagplot.analysis.reports.page import Figures
from flagplot.analysis.reports.page import Page as Findings
from flagplot.analysis.reports.playtests import TITLES
from flagplot.analysis.simulation import Simulation
from flagplot.files import load_scenario
from flagplot.files.scenarios.catalogue import shipped_scenarios
from flagplot.files.tables.export import MEDIA_TYPES, write_table
from flagplot.kernel import FlagplotError, registry, slug
from flagplot.kernel.game import bot_kinds
from flagplot.web import limits
from flagplot.web.auth import AnyRequest
from flagplot.web.form_data import GivenPosted, Posted
from flagplot.web.host.campaigns import enter
from flagplot.web.pages import Look, Page, download, page
from flagplot.web.site import GivenSite, Site

EVERY_RULING = "*"
_SCENARIO = "scenario:"


class Choices:
    """What the forms share: a scenario, and changes to its rulings and house values.

    A form is drawn again as it is filled in, so answers that belong to another scenario are passed over.
    """

    def __init__(self, site: Site, posted: Posted, usual: str = "", system: str = "") -> None:
        self.posted = posted
        known = {each.name: (each.system, each.title) for each in shipped_scenarios()}
        for name, upload in site.scenarios.items():
            own = load_scenario(upload, trusted=False)
            known[name] = own.name, f"{own.scenario.title} (yours)"
        self.systems = {name: kind for name, (kind, _) in known.items()}
        self.scenarios = {name: title for name, (kind, title) in known.items() if system in ("", kind)}
        named = posted.text("scenario")
        self.scenario = named if named in self.scenarios else usual or next(iter(self.scenarios))
        self.source = site.scenarios.get(self.scenario, self.scenario)
        self.system = load_scenario(self.source, trusted=False)
        self.parameters = {
            parameter.name: parameter for parameter in setting_parameters(self.system.scenario)
        }
        rows = zip(posted.texts("house"), posted.texts("to"), strict=False)
        self.house = {name: value.strip() for name, value in rows if name in self.parameters}

    @property
    def rivals(self) -> list[tuple[str, str]]:
        """The other scenarios with the same rules, as options of what to vary."""
        return [
            (f"{_SCENARIO}{name}", f"The whole scenario: {title}")
            for name, title in self.scenarios.items()
            if name != self.scenario and self.systems[name] == self.system.name
        ]

    def of_kind(self, *kinds: str) -> list[Parameter]:
        return [parameter for parameter in self.parameters.values() if parameter.kind in kinds]

    @property
    def settings(self) -> dict[str, str]:
        rulings = {
            parameter.name: self.posted.text(f"set.{parameter.name}") for parameter in self.of_kind("ruling")
        }
        return {name: value for name, value in (rulings | self.house).items() if value}

    def varied(self, field: str) -> tuple[str, str] | None:
        """The setting or input that a list names, with the values typed for it."""
        name = self.posted.text(field)
        return (name, self.posted.text(f"{field}.{name}").strip()) if name in self.parameters else None

    def simulation(self) -> Simulation:
        posted = self.posted
        bots = {side: posted.text(f"bot.{side}") or "standard" for side in self.system.sides()}
        games, seed = posted.whole("games", "Games"), posted.text("seed").strip() or None
        return Simulation(self.source, games, seed, self.settings, bots, trusted=False)

    def context(self) -> dict[str, Any]:
        return {"choices": self, "posted": self.posted, "look": Look(self.system, self.system.sides())}


class OddsForm:
    def __init__(self, site: Site, request: AnyRequest) -> None:
        self.site = site
        posted = Posted("", [(key, str(value)) for key, value in request.query_params.multi_items()], {})
        self.calculator = calculator_named(posted.text("fight") or next(iter(calculators())))
        self.systems = [system for system in registry.systems().values() if system.calculators]
        system = next(each for each in self.systems if self.calculator in each.calculators)
        self.choices = Choices(site, posted, self.calculator.scenario, system.name)
        self.inputs = input_parameters(self.calculator)
        self.choices.parameters |= {parameter.name: parameter for parameter in self.inputs}
        self.axes = [axis for field in ("rows", "columns") if (axis := self.choices.varied(field))]

    def answer(self) -> Answer:
        name, posted = self.calculator.name, self.choices.posted
        typed = {parameter.name: posted.texts(f"{name}.{parameter.name}") for parameter in self.inputs}
        keys = {key: texts[-1] for key, texts in typed.items() if texts} | self.choices.settings
        fixed = {key: value for key, value in keys.items() if key not in dict(self.axes)}
        return self.site.bench.odds(name, fixed, self.axes, self.choices.source)


def _download(findings: Findings, figures: Figures, kind: str) -> Response[bytes]:
    name = f"{slug(findings.title) or 'findings'}.{kind}"
    if kind == "html":
        return download(findings.report().encode(), name, "text/html; charset=utf-8")
    if kind == "svg":
        return download(findings.svg().encode(), name, "image/svg+xml")
    return download(write_table(*figures, kind), name, MEDIA_TYPES.get(kind, ""))


@get("/odds", sync_to_thread=True, opt=limits.COSTLY)
def odds_page(site: GivenSite, request: AnyRequest) -> Page:
    form, findings, problem = OddsForm(site, request), None, ""
    try:
        findings = form.answer().page
    except FlagplotError as error:
        problem = str(error)
    shown: dict[str, Any] = {"findings": findings, "problem": problem, "query": request.url.query}
    return page("workbench/odds", site=site, form=form, limits=workbench, **shown, **form.choices.context())


@get("/odds/{kind:str}", sync_to_thread=True, opt=limits.COSTLY)
def odds_download(site: GivenSite, request: AnyRequest, kind: FromPath[str]) -> Response[bytes]:
    found = OddsForm(site, request).answer()
    return _download(found.page, found.figures, kind)


def _study_form(site: Site, posted: Posted, template: str = "studies") -> Page:
    token = posted.text("token") or secrets.token_hex(8)
    choices = Choices(site, posted)
    context = choices.context()
    context["bot_kinds"] = bot_kinds(choices.system)
    context |= {"kinds": TITLES, "usual": USUAL_GAMES, "every": EVERY_RULING}
    return page(f"workbench/{template}", site=site, limits=workbench, token=token, **context)


@get("/studies", sync_to_thread=True)
def studies_page(site: GivenSite, scenario: FromQuery[str] = "") -> Page:
    return _study_form(site, Posted("", [("scenario", scenario)], {}))


@post("/studies", sync_to_thread=True, opt=limits.COSTLY)
def begin_study(site: GivenSite, posted: GivenPosted) -> Page | Redirect:
    if posted.text("do") != "send":
        return _study_form(site, posted)
    choices = Choices(site, posted)
    simulation = choices.simulation()
    plan: Simulation | Sweep = simulation
    if posted.text("vary") == EVERY_RULING:
        plan = Sweep(simulation, None)
    elif posted.text("vary") in dict(choices.rivals):
        name = posted.text("vary").removeprefix(_SCENARIO)
        plan = Sweep(simulation, None, {choices.scenarios[name]: site.scenarios.get(name, name)})
    elif varied := choices.varied("vary"):
        plan = Sweep(simulation, dict([varied]))
    job = site.bench.start(plan, posted.fingerprint)
    return Redirect(site.host_url("studies", job.id), status_code=303)


@get("/playtest", sync_to_thread=True)
def playtest_page(site: GivenSite, scenario: FromQuery[str] = "") -> Page:
    return _study_form(site, Posted("", [("scenario", scenario)], {}), "playtest")


@post("/playtest", sync_to_thread=True, opt=limits.COSTLY)
def begin_playtest(site: GivenSite, posted: GivenPosted) -> Page | Redirect:
    if posted.text("do") != "send":
        return _study_form(site, posted, "playtest")
    choices = Choices(site, posted)
    if not posted.texts("kind"):
        raise FlagplotError("Tick at least one thing to look for.")
    side = posted.text("side") if posted.text("side") in choices.system.sides() else None
    job = site.bench.start(Playtester(choices.simulation(), posted.texts("kind"), side), posted.fingerprint)
    return Redirect(site.host_url("studies", job.id), status_code=303)


def _pulse(job: workbench.Job) -> str:
    return str(job.played) if job.running else "over"


@get("/studies/{study:str}", sync_to_thread=True)
def study_page(site: GivenSite, study: FromPath[str]) -> Page:
    job = site.bench.job(study)
    system = job.simulation.match.system
    # The pulse is read first, so that a page is never newer in its pulse than in what it shows.
    pulse = _pulse(job)
    return page("workbench/study", site=site, job=job, pulse=pulse, look=Look(system, system.sides()))


@get("/studies/{study:str}/pulse", sync_to_thread=False)
def study_pulse(site: GivenSite, study: FromPath[str]) -> dict[str, object]:
    return {"pulse": _pulse(site.bench.job(study)), "now": time.time()}


@post("/studies/{study:str}/stop", sync_to_thread=True)
def stop_study(site: GivenSite, study: FromPath[str]) -> Redirect:
    job = site.bench.job(study)
    job.stop.set()
    job.thread.join(5)
    return Redirect(site.host_url("studies", study), status_code=303)


@get("/studies/{study:str}/download/{kind:str}", sync_to_thread=True, opt=limits.COSTLY)
def study_download(site: GivenSite, study: FromPath[str], kind: FromPath[str]) -> Response[bytes]:
    job = site.bench.job(study)
    if not job.page:
        raise FlagplotError("The study has not finished.")
    return _download(job.page, job.figures, kind)


@post("/studies/{study:str}/games", sync_to_thread=True, opt=limits.HEAVY)
def open_game(site: GivenSite, study: FromPath[str], posted: GivenPosted) -> Redirect:
    job, game, folder = site.bench.job(study), posted.whole("game", "Game"), site.folder
    way = posted.whole("way", "Change") if posted.text("way") else 0
    name = f"{'Finding' if job.is_playtest else 'Game'} {game} of {job.title}"
    path = site.bench.save(job, way, game, lambda: folder.new_path(folder.spare_name(name)))
    return enter(folder.open(path.stem), "/replay")


ROUTES = [
    odds_page,
    odds_download,
    studies_page,
    begin_study,
    playtest_page,
    begin_playtest,
    study_page,
    study_pulse,
    stop_study,
    study_download,
    open_game,
]
