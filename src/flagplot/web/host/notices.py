"""The host's page for setting up a campaign's notices."""

from litestar import get, post
from litestar.params import FromPath, FromQuery
from litestar.response import Redirect

from flagplot.campaign.errors import at_field
from flagplot.campaign.hosting import notice_addresses, send_mail
from flagplot.kernel import FlagplotError
from flagplot.web import limits
from flagplot.web.form_data import GivenPosted
from flagplot.web.pages import Page, page
from flagplot.web.site import GivenSite

# How long the page waits for a test. A browser that waits much longer sends its request again.
SECONDS_TO_WAIT = 8.0


@get("/campaigns/{name:str}/notices", sync_to_thread=True)
def notices_page(site: GivenSite, name: FromPath[str], tested: FromQuery[str] = "") -> Page:
    opened = site.folder.open(name)
    bots = opened.campaign.bots
    return page(
        "host/campaign-notices",
        site=site,
        opened=opened,
        seats=[seat for seat in opened.campaign.play.seats if seat.id not in bots],
        standings=opened.notices.standings(),
        missing="" if send_mail.installed() else notice_addresses.MISSING,
        tested=tested,
    )


@post("/campaigns/{name:str}/notices", sync_to_thread=True, opt=limits.COSTLY)
def set_notices(site: GivenSite, name: FromPath[str], posted: GivenPosted) -> Redirect:
    book, seat, button = site.folder.open(name).notices, posted.text("seat"), posted.text("do")
    typed = posted.text("addresses").strip()
    with at_field("addresses"):
        if button == "save" and not typed:
            raise FlagplotError("Give an address first.")
        if button == "stop" or typed:
            book.set(seat, "" if button == "stop" else typed, local=bool(posted.text("local")))
    if button == "test":
        book.start_test(seat).join(SECONDS_TO_WAIT)
    tested = {"tested": seat} if button == "test" else None
    return Redirect(site.host_url("campaigns", name, "notices"), status_code=303, query_params=tested)


ROUTES = [notices_page, set_notices]
