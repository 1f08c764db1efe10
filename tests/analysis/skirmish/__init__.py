"""A small game whose house values each plant one fault. As its scenario has them, its play is sound."""

from typing import Annotated

from msgspec import Struct

from flagplot import kernel as k

SIDES = {"red": "Red", "blue": "Blue"}
D6 = k.Draw("Fire", k.dice(1, 6), int)
TURNS = 3


class House(k.Section, frozen=True):
    rest: Annotated[int, k.house("SK2", "Points for a quiet turn in a fort with six walls", ge=0)]
    guns: Annotated[int, k.house("SK3", "Points more for attacking with guns", ge=0)]
    foot: Annotated[int, k.house("SK3", "Points lost each turn by an army of foot", ge=0)]
    drill: Annotated[int, k.house("SK3", "Points for each drill", ge=0)]
    start: Annotated[int, k.house("SK1", "Red's head start", ge=0)]
    pay: Annotated[int, k.house("SK4", "Gold a turn, which buys nothing", ge=0)]
    flood: Annotated[int, k.house("SK5", "Points lost to a flood, which never comes", ge=0)]
    fragile: Annotated[bool, k.house("SK5", "Whether the rules crash on a side with no orders")]


class Field(k.Scenario, frozen=True):
    house: House


class War(Struct):
    turn: int
    armies: dict[str, tuple[str, dict[str, int]]]
    scores: dict[str, int]
    gold: int = 0


class Drillmaster:
    def play(self, sheet, rng):
        if not sheet.request.sheet:
            sheet.offer_random(rng, {"plan": rng.choice(["horse", "foot", "pikes"])})
            return
        sheet.offer({"order": "attack", "arm": rng.choice(["swords", "swords", "guns"])})
        sheet.offer({"order": "drill"})
        sheet.offer({"order": "parade"})


class Skirmish(k.System[Field, War, War]):
    name = title = "skirmish"

    def sides(self):
        return SIDES

    def setup(self, table):
        return War(0, {}, {"red": self.scenario.house.start, "blue": 0})

    def date(self, state):
        return f"Turn {state.turn}"

    def waiting(self, state):
        if state.turn > TURNS:
            winners = tuple(side for side in SIDES if state.scores[side] == max(state.scores.values()))
            return k.Outcome(winners, "Over.", state.scores, TURNS)
        return [
            k.Request(side, "orders" if state.turn else "muster", "Orders", sheet=state.turn > 0)
            for side in SIDES
        ]

    def view(self, state, seat):
        return state

    def form(self, view, request, ask):
        if not request.sheet:
            plan = ask.pick("plan", "Plan", ["horse", "foot", "pikes", "fort"])
            items = {name: k.Item(name, 6) for name in ("tents", "walls", "flags")}
            return plan, ask.amounts("buy", "Works", items, 6)
        verb = ask.pick("order", "Order", ["attack", "drill", "parade", "parley"])
        if ask.claimed(verb) >= (8 if verb == "drill" else 1):
            raise k.Refusal("That is enough.")
        ask.claim(verb)
        return ask.pick("arm", "Arm", ["swords", "guns"]) if verb == "attack" else verb

    def resolve(self, state, orders, table):
        house = self.scenario.house
        for side, given in orders.items():
            if not state.turn:
                state.armies[side] = given[0]
                continue
            assert given or not house.fragile, "no orders"
            plan, works = state.armies[side]
            fire = table.dice("Fire", side, audience=k.EVERYONE).draw(D6)
            points = house.drill * given.count("drill") - (house.foot if plan == "foot" else 0)
            if "swords" in given or "guns" in given:
                table.count("battles")
                points += (fire if "drill" in given else 1) + (house.guns if "guns" in given else 0)
                table.report(k.EVERYONE, "An attack.", "SK3")
            elif plan == "fort":
                points += house.rest * works.get("walls", 0) // 6
            if fire > 6:
                table.count("floods")
                table.report(k.EVERYONE, "A flood.", "SK5")
                points -= house.flood
            state.scores[side] += points
        state.gold += house.pay
        state.turn += 1

    def present(self, view):
        return []

    def bot(self):
        return Drillmaster()
