"""The host's page for choosing the network from which players reach the referee."""

from litestar import get, post
from litestar.response import Redirect

from flagplot.kernel import FlagplotError
from flagplot.web.form_data import GivenPosted
from flagplot.web.lan_addresses import lan_addresses
from flagplot.web.pages import Page, page
from flagplot.web.seat_cards import qr_code
from flagplot.web.site import GivenSite


@get("/network", sync_to_thread=True)
def network_page(site: GivenSite) -> Page:
    code = qr_code(site.address, "QR code for trying the address")
    return page("host/network", site=site, addresses=lan_addresses(), code=code)


@post("/network")
async def choose_network(site: GivenSite, posted: GivenPosted) -> Redirect:
    """Not in a thread, since it starts a listener on the event loop."""
    if not site.choice:
        raise FlagplotError("The address was fixed when the referee was started.")
    site.choice.choose(posted.text("address"))
    return Redirect(site.host_url("network"), status_code=303)


ROUTES = [network_page, choose_network]
