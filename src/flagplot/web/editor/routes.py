"""The editor's routes, which are the host's alone."""

import msgspec
from litestar import Response, get, post
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, FromQuery
from litestar.response import Redirect

from flagplot.campaign import Campaign
from flagplot.files import Upload, load_scenario
from flagplot.files.scenarios.catalogue import shipped_scenarios
from flagplot.files.scenarios.copying import scenario_zip
from flagplot.files.tables.export import MEDIA_TYPES
from flagplot.kernel import FlagplotError, counted
from flagplot.render.pictures import media_type
from flagplot.systems.double_blind import DoubleBlind
from flagplot.web.editor import archive, store
from flagplot.web.editor.commands import Command
from flagplot.web.editor.document import blank, path_text
from flagplot.web.editor.ground import box_between, world_land
from flagplot.web.editor.review import mistakes_in, step_of
from flagplot.web.editor.screen import Showing, editor_page
from flagplot.web.form_data import GivenPosted, Posted
from flagplot.web.host.campaigns import enter
from flagplot.web.host.new import remember_scenario
from flagplot.web.pages import Page, download, page
from flagplot.web.site import GivenSite, Site

_ONE = "/editor/{number:int}"
_BEHIND = (
    "This scenario was changed in another window, so that last change was not made. This is how it stands."
)


def _shelf(site: Site, problem: str = "") -> Page:
    shipped = [each for each in shipped_scenarios() if each.system == DoubleBlind.name]
    listings = store.listings(site.folder.path)
    return page(
        "editor/shelf",
        400 if problem else 200,
        site=site,
        listings=listings,
        shipped=shipped,
        problem=problem,
    )


@get("/editor", sync_to_thread=True)
def shelf(site: GivenSite) -> Page:
    return _shelf(site)


@post("/editor", sync_to_thread=True)
def create(site: GivenSite, posted: GivenPosted) -> Page | Redirect:
    """A new scenario: a blank one, a copy of a shipped one, or one from a file."""
    try:
        source = posted.files.get("scenario")
        if name := posted.text("shipped"):
            source = Upload(name, scenario_zip(name))
        with store.opened(site.folder.path) as kept:
            number = kept.create(archive.unzipped(source, kept) if source else blank())
    except FlagplotError as error:
        return _shelf(site, str(error))
    return Redirect(
        site.host_url("editor", str(number)) + ("?step=places" if source else ""), status_code=303
    )


@get("/editor/world", sync_to_thread=True)
def world(
    left: FromQuery[int], top: FromQuery[int], right: FromQuery[int], bottom: FromQuery[int]
) -> Response[str]:
    """The land in a part of the world's chart, as an SVG path."""
    box = box_between((left, top), (right, bottom))
    return Response(world_land(box) if box.width and box.north > box.south else "", media_type="text/plain")


@get(_ONE, sync_to_thread=True)
def editor(
    site: GivenSite, number: FromPath[int], step: FromQuery[str] = "", selected: FromQuery[str] = ""
) -> Page:
    with store.opened(site.folder.path) as kept:
        return editor_page(site, kept, kept.load(number), Showing(step, selected))


@post(_ONE, sync_to_thread=True, status_code=200)
def edit(site: GivenSite, number: FromPath[int], posted: GivenPosted) -> Page | Response[dict[str, str]]:
    showing = Showing(
        posted.text("step"), posted.text("selected"), posted.text("ground"), posted.text("focus")
    )
    with store.opened(site.folder.path) as kept:
        try:
            if posted.text("do") == "begin":
                if address := _begin(site, kept, number, posted.text("value"), showing):
                    return Response({"go": address})
            elif posted.text("do") != "show":
                _change(kept, number, posted, showing)
        except FlagplotError as error:
            showing.refusal = str(error)
        return editor_page(site, kept, kept.load(number), showing)


def _change(kept: store.Store, number: int, posted: Posted, showing: Showing) -> None:
    saved = kept.load(number)
    if posted.text("changes") != str(saved.changes):
        raise FlagplotError(_BEHIND)
    if by := {"undo": -1, "redo": 1}.get(posted.text("do")):
        kept.step(number, by)
        return
    before = msgspec.json.encode(saved.document)
    Command(saved.document, posted, showing, kept).carry_out()
    if msgspec.json.encode(saved.document) != before:
        kept.save(number, saved.document)


def _begin(site: Site, kept: store.Store, number: int, how: str, showing: Showing) -> str:
    """Where to go to play the scenario, from the very files that a download would give."""
    document = kept.load(number).document
    picture = kept.picture(document)
    if mistakes := mistakes_in(document, picture):
        first = mistakes[0]
        showing.step, showing.selected = step_of(first.path), path_text(first.path[:2])
        showing.focus = path_text(first.path)
        raise FlagplotError(f"{counted(len(mistakes), 'thing')} to do before it can begin. {first.text}")
    upload = archive.zipped(document, picture)
    system = load_scenario(upload, trusted=False)
    if how == "choose":
        return site.host_url("new", remember_scenario(site, upload))
    path = site.folder.new_path(site.folder.spare_name(system.scenario.title))
    Campaign.create(path, system).close()
    return enter(site.folder.open(path.stem), "/seats").url


@get(f"{_ONE}/picture", sync_to_thread=True)
def picture(site: GivenSite, number: FromPath[int]) -> Response[bytes]:
    """It is only ever sent as an image, whatever is in it."""
    with store.opened(site.folder.path) as kept:
        if data := kept.picture(kept.load(number).document):
            return Response(data, media_type=media_type(data))
    raise NotFoundException


@get(f"{_ONE}/download", sync_to_thread=True)
def download_folder(site: GivenSite, number: FromPath[int]) -> Response[bytes]:
    with store.opened(site.folder.path) as kept:
        document = kept.load(number).document
        upload = archive.zipped(document, kept.picture(document))
    return download(upload.data, upload.name, "application/zip")


@get(f"{_ONE}/ships", sync_to_thread=True)
def download_ships(site: GivenSite, number: FromPath[int]) -> Response[bytes]:
    with store.opened(site.folder.path) as kept:
        return download(
            archive.ships_table(kept.load(number).document, "xlsx"), "ships.xlsx", MEDIA_TYPES["xlsx"]
        )


@post(f"{_ONE}/discard", sync_to_thread=True)
def discard(site: GivenSite, number: FromPath[int], posted: GivenPosted) -> Redirect:
    with store.opened(site.folder.path) as kept:
        kept.discard(number, not posted.text("restore"))
    return Redirect(site.host_url("editor"), status_code=303)


ROUTES = [shelf, create, world, editor, edit, picture, download_folder, download_ships, discard]
