"""The host's page for playing a bot at once: a side, a level, and nothing else to settle."""

from litestar import get, post
from litestar.params import FromPath
from litestar.response import Redirect

from flagplot.campaign import Campaign
from flagplot.campaign.seats.lookup import find_seat
from flagplot.files import load_scenario
from flagplot.kernel.game import bot_kinds
from flagplot.web.form_data import GivenPosted
from flagplot.web.host.campaigns import enter
from flagplot.web.host.new import players_of, source_of
from flagplot.web.pages import Look, Page, page
from flagplot.web.site import GivenSite

_LEVELS = {
    "random": "Gives any legal order. For learning the screen.",
    "standard": "Plays a sound, plain line.",
    "expert": "Tries several plans before it chooses, and may think for a few seconds.",
}


@get("/quick/{scenario:str}", sync_to_thread=True)
def quick_page(site: GivenSite, scenario: FromPath[str]) -> Page:
    system = load_scenario(source_of(site, scenario), trusted=False)
    return page(
        "host/quick",
        site=site,
        scenario=scenario,
        system=system,
        seats=players_of(system),
        levels={kind: words for kind, words in _LEVELS.items() if kind in bot_kinds(system)},
        look=Look(system, system.sides()),
    )


@post("/quick/{scenario:str}", sync_to_thread=True)
def play_a_bot(site: GivenSite, scenario: FromPath[str], posted: GivenPosted) -> Redirect:
    """The level is the opponents'. Other seats of the player's own side get the standard bot."""
    system = load_scenario(source_of(site, scenario), trusted=False)
    seats, level = players_of(system), posted.text("level") or "standard"
    own = find_seat(seats, posted.text("seat") or seats[0].id)
    bots = {seat.id: "standard" if seat.side == own.side else level for seat in seats if seat != own}
    path = site.folder.new_path(site.folder.spare_name(system.scenario.title))
    Campaign.create(path, system, host_plays=own.id, bots=bots).close()
    return enter(site.folder.open(path.stem))


ROUTES = [quick_page, play_a_bot]
