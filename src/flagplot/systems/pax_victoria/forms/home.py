"""Orders for the home front: works, diplomacy, trade cards and standing preferences."""

from collections import Counter
from collections.abc import Iterator

from flagplot.display import Notice
from flagplot.kernel import Ask, Option, Refusal, listed
from flagplot.systems.pax_victoria.forms.desk import Desk
from flagplot.systems.pax_victoria.home import logistics
from flagplot.systems.pax_victoria.home.economy import fatigue_of, worth
from flagplot.systems.pax_victoria.orders import Cancel, Declare, Give, Prefer, Sell, Sign
from flagplot.systems.pax_victoria.state import PREFERENCES, SHIPS, USES, Treaty, Work, kind_name

TREATY_LENGTH = 140
_TOPICS = {
    "flips": "Who flips in an attack",
    "retreat": "Where to retreat",
    "advance": "When to advance",
    "exploit": "When Cavalry rides on",
    "expel": "Whose ships to expel",
    "repair": "Whether to repair",
}
_STANCES = {"war": "War", "peace": "Peace", "alliance": "Alliance"}


def _queue(desk: Desk, ask: Ask, work: Work) -> Work:
    if len(desk.cabinet.works) + ask.claimed("works") >= desk.house.works_waiting:
        raise Refusal(f"{desk.house.works_waiting} works are waiting already. Cancel one first.", "PG2")
    ask.claim("works")
    ask.claim(("work", work.unit or work.kind))
    cost = logistics.price(desk.world, work)
    bill = cost + ask.claimed("bill") + sum(logistics.price(desk.world, each) for each in desk.cabinet.works)
    at_war = bool(desk.world.powers[desk.nation].enemies or ask.claimed("war"))
    ask.claim("bill", cost)
    ask.show(lambda: _price_in_words(desk, cost, bill, at_war))
    return work


def _price_in_words(desk: Desk, cost: int, bill: int, at_war: bool) -> Iterator[str | Notice]:
    """`bill` is the cost of this work and all that are waiting before it."""
    cabinet, house = desk.cabinet, desk.house
    tiring = fatigue_of(house, cost, at_war) or "no"
    yield f"Costs {cost} money and {tiring} fatigue."
    yield "It waits until a logistics chit of yours is drawn, which may not be this turn (PG2.2)."
    if bill > cabinet.treasury:
        yield f"Your works now come to {bill} and you have {cabinet.treasury}, so this one may have to wait."
    if (fatigue := cabinet.fatigue + fatigue_of(house, bill, at_war)) >= house.collapse_at:
        yield Notice(
            f"That would bring fatigue to {fatigue}. Your economy collapses at {house.collapse_at}.", "PG7.3"
        )


def _use(desk: Desk, kind: str) -> str:
    use, unit = USES[desk.setting.roles.get(kind, kind)], desk.setting.kinds.get(kind)
    return f"strength {unit.strength}, stamina {unit.stamina}: {use}" if unit and unit.strength else use


def build(desk: Desk, ask: Ask) -> Work:
    world, cabinet, board = desk.world, desk.cabinet, desk.board
    limit = logistics.army_limit(world, cabinet)
    army = desk.establishment + ask.claimed("strength")

    def barred(kind: str) -> Refusal | None:
        if desk.counters_used[kind] + ask.claimed(("work", kind)) >= cabinet.counters.get(kind, 0):
            return Refusal(f"Every {kind_name(kind)} counter that you have is in play or on order.", "PG7.4")
        strength = logistics.full_strength(world, kind)
        if limit is not None and strength and army + strength > limit:
            return Refusal(
                f"Your economy can keep an army of strength {limit}, and you have {army} raised or on order.",
                "PG7.4",
            )
        return None

    kind = ask.pick(
        "unit",
        "Build",
        desk.setting.built,
        describe=lambda each: Option(kind_name(each), desk.setting.cost(each), note=_use(desk, each)),
        bar=barred,
        rule="PG7",
    )
    strength = logistics.full_strength(world, kind)
    ask.claim("strength", strength)
    if strained := desk.house.strain * min(strength, max(0, army + strength - cabinet.mobilisation)):
        ask.show(lambda: [f"Above full mobilisation, it adds up to {strained} fatigue every turn (PG7.2)."])
    sites = logistics.shipyards(desk.world, desk.nation) if kind in SHIPS else desk.depots
    if not sites:
        raise Refusal(f"You hold no home {'port' if kind in SHIPS else 'city'} to build in.", "PL9")

    def describe(at: str) -> Option:
        city = board.cities.get(board.spot(at))
        return Option(city.name if city else f"{desk.world.troops[at].label} ({at})", place=board.spot(at))

    return _queue(desk, ask, Work(kind, ask.pick("at", "At", sites, describe=describe, rule="PL9")))


def restore(desk: Desk, ask: Ask) -> Work:
    army = desk.army

    def barred(tag: str) -> Refusal | None:
        unit = army[tag]
        if ask.claimed(("work", unit.id)) or Work(unit=unit.id) in desk.cabinet.works:
            return Refusal(f"{unit.label} is already waiting to be restored.", "PG2")
        return None if unit.at in desk.fed else Refusal(f"{unit.label} is out of supply.", "PL9")

    flipped = [tag for tag, unit in army.items() if unit.half]
    tag = ask.pick(
        "unit", "Restore", flipped, describe=lambda each: desk.option(army[each]), bar=barred, rule="PG7"
    )
    return _queue(desk, ask, Work(unit=army[tag].id))


def cancel(desk: Desk, ask: Ask) -> Cancel:
    works = {str(number): work for number, work in enumerate(desk.cabinet.works, 1)}
    number = ask.pick(
        "work",
        "Work to cancel",
        works,
        describe=lambda each: logistics.describe(desk.world, works[each]),
        bar=lambda each: (
            Refusal("It is cancelled already.", "PG2") if ask.claimed(("cancel", each)) else None
        ),
        rule="PG2",
    )
    work = works[number]
    ask.claim(("cancel", number))
    ask.claim("works", -1)
    ask.claim("bill", -logistics.price(desk.world, work))
    if work.kind:
        ask.claim(("work", work.kind), -1)
        ask.claim("strength", -logistics.full_strength(desk.world, work.kind))
    return Cancel(work)


def declare(desk: Desk, ask: Ask) -> Declare:
    names, power = desk.world.names, desk.world.powers[desk.nation]
    stance = ask.pick("stance", "Declare", _STANCES, rule="PG4")

    def barred(other: str) -> Refusal | None:
        name, offer = names[other], power.offers.get(other)
        if ask.claimed(("declare", other)):
            return Refusal(f"You have already declared yourself to {name} this turn.", "PG4")
        if other in power.allies:
            allowed, why = ["peace"], f"{name} is your ally. Declaring peace leaves the alliance."
        elif other in power.enemies and offer:
            allowed, why = ["war"], f"You are at war with {name}, and have offered peace."
        elif other in power.enemies:
            allowed, why = ["peace"], f"You are at war with {name}."
        elif offer:
            allowed, why = ["war", "peace"], f"Your offer of alliance to {name} stands."
        else:
            allowed, why = ["war", "alliance"], f"You are at peace with {name} already."
        return None if stance in allowed else Refusal(why, "PG4.2")

    field = "on" if stance == "war" else "with"
    other = ask.pick(field, "Nation", desk.others, describe=names.__getitem__, bar=barred, rule="PG4")
    ask.claim(("declare", other))
    if stance == "war":
        ask.claim(("war", other))
        ask.claim("war")
        signed = [
            each for each in desk.treaties if each.in_force and {desk.nation, other} <= set(each.parties)
        ]
        ask.show(lambda: [f"You have signed with {names[other]}: “{each.text}”" for each in signed[-1:]])
    elif other in power.allies:
        ask.show(lambda: ["You leave the alliance, and are at peace with all its members (PG4)."])
    return Declare(stance, other)


def treaty(desk: Desk, ask: Ask) -> Sign:
    names = desk.world.names
    if (
        sum(each.signed[0] == desk.nation for each in desk.treaties) + ask.claimed("treaty")
        >= desk.house.treaties
    ):
        raise Refusal(f"A nation may propose {desk.house.treaties} treaties in a game.", "PG4")
    others = ask.several("with", "With", desk.others, least=1, describe=names.__getitem__, rule="PG4")
    kept = ask.pick("kept", "Kept", {"public": "Public", "secret": "Secret"}, default="public", rule="PG4")
    text = ask.text("text", "The treaty", TREATY_LENGTH, rule="PG4")
    ask.claim("treaty")
    parties = tuple(nation for nation in names if nation == desk.nation or nation in others)
    return Sign(Treaty(text, parties, kept == "secret", desk.turn, (desk.nation,)))


def unsigned(desk: Desk) -> dict[str, Treaty]:
    """Treaties that await the nation, by their numbers among those that it knows of."""
    return {
        str(number): each
        for number, each in enumerate(desk.treaties, 1)
        if desk.nation in each.parties and desk.nation not in each.signed
    }


def sign(desk: Desk, ask: Ask) -> Sign:
    waiting = unsigned(desk)
    number = ask.pick(
        "treaty",
        "Treaty",
        waiting,
        describe=lambda each: Option(f"Treaty {each}", note=waiting[each].text),
        bar=lambda each: Refusal("You have signed it above.", "PG4") if ask.claimed(("sign", each)) else None,
        rule="PG4",
    )
    ask.claim(("sign", number))
    return Sign(waiting[number])


def _in_hand(desk: Desk, ask: Ask) -> list[str]:
    """The trade cards not sold or given on a line above."""
    held = Counter(desk.cabinet.cards)
    cards = [card for card, count in held.items() for _ in range(count - ask.claimed(("card", card)))]
    if not cards:
        raise Refusal("You have no trade cards left after the lines above.", "PG5")
    return cards


def sell(desk: Desk, ask: Ask) -> Sell:
    cards = _in_hand(desk, ask)
    for card in cards:
        ask.claim(("card", card))
    ask.show(lambda: [f"{listed(cards)} will fetch {worth(desk.house, cards)} (PG5)."])
    return Sell(cards)


def give(desk: Desk, ask: Ask) -> Give:
    card = ask.pick("card", "Card", list(dict.fromkeys(_in_hand(desk, ask))), rule="PG5")
    ask.claim(("card", card))
    return Give(card, ask.pick("to", "To", desk.others, describe=desk.world.names.__getitem__, rule="PG5"))


def prefer(desk: Desk, ask: Ask) -> Prefer:
    def settled(topic: str) -> Refusal | None:
        return Refusal("That is settled on a line above.", "PG3") if ask.claimed(("prefer", topic)) else None

    topic = ask.pick("topic", "Standing preference", _TOPICS, bar=settled, rule="PG3")
    ask.claim(("prefer", topic))
    return Prefer(topic, ask.pick("choice", "Choice", PREFERENCES[topic], rule="PG3"))
