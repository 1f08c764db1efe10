"""The rules, with this campaign's rulings and house rules."""

from litestar import get

from flagplot.files import settings_of
from flagplot.web.pages import Page, seat_page
from flagplot.web.visits import GivenVisit


@get("/rules", sync_to_thread=True)
def rules_page(visit: GivenVisit) -> Page:
    system = visit.access.current_rules()
    return seat_page(visit, "seat/rules", system=system, settings=settings_of(system.public_scenario))


ROUTES = [rules_page]
