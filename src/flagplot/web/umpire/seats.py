"""The umpire's page of seats: links, substitutes, bots, hints, and who rolls the dice."""

from litestar import get, post
from litestar.params import FromQuery
from litestar.response import Redirect

from flagplot.campaign.errors import at_field
from flagplot.campaign.seats import cards, links
from flagplot.campaign.seats.lookup import find_seat
from flagplot.kernel import UMPIRE, FlagplotError
from flagplot.kernel.game import BOT_KINDS, bot_kinds
from flagplot.web.form_data import GivenPosted, Posted
from flagplot.web.pages import Page, seat_page
from flagplot.web.seat_cards import cards_page
from flagplot.web.site import seat_path
from flagplot.web.visits import GivenUmpire, UmpireVisit


@get("/seats", sync_to_thread=True)
def seats_page(visit: GivenUmpire, moved: FromQuery[bool] = False) -> Page:
    campaign, system = visit.campaign, visit.access.rules()
    return seat_page(
        visit,
        "umpire/seats",
        seats=campaign.play.readers,
        links=links.issued(campaign),
        cards_in_hand=len(cards.in_hand(campaign, visit.key)),
        bots=campaign.bots,
        bot_kinds=bot_kinds(system) if system else list(BOT_KINDS),
        hints=campaign.arrangements.hints,
        dice=campaign.arrangements.dice,
        moved=moved,
    )


def _seats_for_cards(visit: UmpireVisit, posted: Posted) -> list[str]:
    campaign, button = visit.campaign, posted.text("do")
    linked = {link.seat for link in links.issued(campaign) if link.kind == "holder"}
    people = [seat.id for seat in campaign.play.seats if seat.side and seat.id not in campaign.bots]
    if button == "missing":
        return [seat for seat in people if seat not in linked]
    if button != "all":
        return [find_seat(campaign.play.readers, seat).id for seat in posted.texts("seat")]
    if not posted.text("sure"):
        with at_field("sure"):
            raise FlagplotError("Tick the box if you mean to replace every link.")
    return [seat.id for seat in campaign.play.readers if seat.id in (*people, *linked) and seat.id != UMPIRE]


@post("/seats/cards", sync_to_thread=True)
def make_cards(visit: GivenUmpire, posted: GivenPosted) -> Redirect:
    """New links for some seats, or one for a substitute."""
    campaign, keys = visit.campaign, {}

    def make() -> None:
        if posted.text("do") == "all":
            for seat in campaign.play.seats[1:]:
                links.revoke(campaign, seat.id, ("substitute",))
        for each in _seats_for_cards(visit, posted):
            keys[each] = cards.new_key(campaign, visit.key)
            if posted.texts("substitute"):
                links.substitute(campaign, each, posted.text("substitute"), keys[each])
            else:
                links.reissue(campaign, each, keys[each])

    done = visit.act(posted, make, "seats/cards")
    if UMPIRE in keys and not links.find(campaign, visit.key):
        # The link in use has just replaced itself.
        return Redirect(f"{seat_path(visit.campaign_name, keys[UMPIRE])}/seats?moved=true", status_code=303)
    return done


@get("/seats/cards", sync_to_thread=True)
def show_cards(visit: GivenUmpire) -> Page:
    return cards_page(visit.site, visit.opened, visit.key, visit.url("seats"), visit.url("seats/cards/done"))


@post("/seats/cards/done", sync_to_thread=True)
def put_cards_away(visit: GivenUmpire, posted: GivenPosted) -> Redirect:
    return visit.act(posted, lambda: cards.put_away(visit.campaign, visit.key), "seats")


@get("/seats/bot", sync_to_thread=True)
def hand_over_page(visit: GivenUmpire, seat: FromQuery[str] = "", bot: FromQuery[str] = "standard") -> Page:
    """Asks what a bot is to do with the orders that the seat has sealed."""
    play = visit.campaign.play
    found = find_seat(play.seats, seat) if seat else play.seats[1]
    sealed = play.sealed.get(found.id)
    return seat_page(visit, "umpire/hand-over", seat=found, bot=bot, sealed=sealed.texts if sealed else None)


@post("/seats", sync_to_thread=True)
def arrange_seats(visit: GivenUmpire, posted: GivenPosted) -> Redirect:
    campaign, seat, button, bot = visit.campaign, posted.text("seat"), posted.text("do"), posted.text("bot")
    has_sealed = seat in campaign.play.sealed and seat not in campaign.bots and not campaign.play.wanted
    if bot and has_sealed and button not in ("keep", "replace"):
        return Redirect(visit.url("seats/bot", seat=seat, bot=bot), status_code=303)

    def arrange() -> None:
        if button == "dice":
            visit.access.set_dice(posted.text("dice"))
        elif button == "hints":
            visit.access.allow_hints(bool(posted.text("hints")))
        elif button == "dismiss":
            links.revoke(campaign, seat, ("substitute",))
        else:
            visit.access.seat_bot(seat, bot or None, keep_orders=button != "replace")

    return visit.act(posted, arrange, "seats")


ROUTES = [seats_page, make_cards, show_cards, put_cards_away, hand_over_page, arrange_seats]
