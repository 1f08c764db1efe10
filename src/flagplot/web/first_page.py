"""What a link opens: its seat's first page, or an invitation to take the seat."""

from litestar import Response, get, post
from litestar.params import FromPath

from flagplot.campaign.seats import links
from flagplot.web.auth import AnyRequest, NoEntry, link_of, seat_visit, site_of
from flagplot.web.form_data import GivenPosted
from flagplot.web.live_updates import PRECOMPRESSED, Updates
from flagplot.web.pages import Page, page
from flagplot.web.seat.screen import orders_reply, screen_page
from flagplot.web.site import seat_path


@get("/", opt={PRECOMPRESSED: True})
async def first_page(request: AnyRequest, campaign: FromPath[str], key: FromPath[str]) -> Response[bytes]:
    updates: Updates = request.app.state.updates
    return await updates.page(request, campaign, key, lambda: _first_page(request, campaign, key))


def _first_page(request: AnyRequest, campaign: str, key: str) -> Page:
    opened, link = link_of(site_of(request), campaign, key)
    if link.kind == "invitation":
        # Only a click uses it up, so that a mail program's preview does not.
        seat = opened.campaign.play.name_of(link.seat)
        return page("seat/invitation", campaign=opened, seat=seat, ticket=links.new_key())
    visit = seat_visit(request, campaign, key)
    # A team's other pages ask for this after each line that one of them writes.
    if request.query_params.get("only") == "orders" and visit.access.can_order:
        return orders_reply(visit)
    return screen_page(visit)


@post("/", sync_to_thread=True)
def accept_invitation(
    request: AnyRequest, campaign: FromPath[str], key: FromPath[str], posted: GivenPosted
) -> Page:
    site, ticket = site_of(request), posted.text("ticket") or links.new_key()
    try:
        opened, link = link_of(site, campaign, key)
    except NoEntry:
        opened, link = link_of(site, campaign, links.successor(key, ticket))
    path = seat_path(opened.name, links.accept(opened.campaign, key, ticket))
    seat = opened.campaign.play.name_of(link.seat)
    return page("seat/welcome", campaign=opened, seat=seat, path=path, address=site.address)


ROUTES = [first_page, accept_invitation]
