"""Orders to fleets: sail, instruct, detach, join and escort (SA6.5)."""

from collections.abc import Callable, Iterator, Sequence
from typing import cast

from flagplot.display import Notice
from flagplot.kernel import Ask, Option, Refusal, listed, slug
from flagplot.systems.war_1898.forms.previews import task_preview, usual_task
from flagplot.systems.war_1898.orders import Standing
from flagplot.systems.war_1898.pages.chart import route_charts
from flagplot.systems.war_1898.pages.warnings import doubts
from flagplot.systems.war_1898.play.coal import endurance
from flagplot.systems.war_1898.play.company import part_of, rendezvous
from flagplot.systems.war_1898.play.convoys import convoy_barrier
from flagplot.systems.war_1898.play.navigation import Navigator, Plan
from flagplot.systems.war_1898.play.tasks import task_barrier
from flagplot.systems.war_1898.play.war import free_name
from flagplot.systems.war_1898.state import Coaling, Fleet, Stance, Task
from flagplot.systems.war_1898.view import View
from flagplot.systems.war_1898.words import COALINGS, STANCES, TASKS, ship_name, ship_names
from flagplot.systems.war_1898.world import World

MOST_FLEETS = 200
_MOST_CALLS = 3
_ROUTES = {"quickest": "The quickest", "via": "By way of other stations"}
_LONGEST_NAME = 40


class FleetForm:
    def __init__(self, world: World, view: View, ask: Ask) -> None:
        self.world, self.view, self.ask = world, view, ask
        self.fleets = view.own.fleets

    def sail(self) -> Standing:
        fleet = self._fleet()
        return self._voyage(fleet, fleet.id)

    def instruct(self) -> Standing:
        """New standing orders, on the same route."""
        fleet = self._fleet(held_too=True)
        task = fleet.task if fleet.ward or fleet.held else self._task(fleet, fleet.post)
        stance, coaling = self._stance(fleet), self._coaling(fleet)
        self.ask.show(lambda: task_preview(self.world, self.view, fleet, task, fleet.post))
        words = (
            f"{fleet.name}: " + f"{TASKS.get(task, task)}; {STANCES[stance]}; {COALINGS[coaling]}.".lower()
        )
        return Standing(words, fleet.id, fleet.route, fleet.post, task, stance, coaling, fleet.ward)

    def detach(self) -> Standing:
        ask, parent = self.ask, self._fleet(claim=False)
        if voyage := parent.voyage:
            towing = endurance(self.world, parent.ships) < voyage.latest - self.view.turn
            if voyage.ocean or towing:
                place = self.world.name(voyage.to)
                raise Refusal(f"{parent.name} cannot divide until it reaches {place}.", "SA6.5")
        if len(parent.ships) < 2:
            raise Refusal(f"{parent.name} has only one ship.", "SA6.5")
        if len(self.fleets) + ask.claimed("new fleets") >= MOST_FLEETS:
            raise Refusal(f"A side has at most {MOST_FLEETS} fleets.", "SA6.5")
        names = {ship.key: ship_name(ship) for ship in parent.ships}
        keys = ask.several("ships", "Which ships?", names, least=1, most=len(names) - 1, rule="SA6.5")
        taken = {*self.fleets, *(slug(order.name) for order in ask.earlier if isinstance(order, Standing))}
        usual = free_name(
            parent.name[: _LONGEST_NAME - 4].rstrip(" 0123456789") or "Fleet", {*taken, parent.id}
        )
        name = ask.text("name", "The new fleet’s name", _LONGEST_NAME, default=usual)
        if not slug(name) or slug(name) in taken:
            raise Refusal(
                f"There is a fleet called {name} already." if slug(name) else "A name needs a letter.",
                "SA6.5",
            )
        for claim in ("new fleets", *(("ship", key) for key in keys)):
            ask.claim(claim)
        return self._voyage(part_of(parent, keys, name), parent.id, keys)

    def meet(self, task: Task) -> Standing:
        fleet, view = self._fleet(), self.view

        def bar(other: str) -> Refusal | None:
            if other == fleet.id:
                return Refusal(f"A fleet cannot {task} itself.", "SA6.5")
            return _held(self.fleets[other]) or self._planner(fleet)(rendezvous(task, self.fleets[other]))[1]

        prompt = f"Which fleet is it to {task}?"
        ward = self.fleets[
            self.ask.pick("with", prompt, self.fleets, describe=self._option, bar=bar, rule="SA6.5")
        ]
        post, stance = rendezvous(task, ward), self._stance(fleet)
        plan = self._pilot(fleet, fleet.coaling).plan(fleet, [post], view.turn)
        self.ask.show(lambda: self._preview(fleet, plan))
        words = f"{fleet.name} to {task} {ward.name} at {self.world.name(post)}."
        return Standing(words, fleet.id, plan.route, post, task, stance, fleet.coaling, ward.id)

    def _option(self, key: str) -> Option:
        return Option(self.fleets[key].name, counter=f"{self.view.side} {key}")

    def _fleet(self, *, held_too: bool = False, claim: bool = True) -> Fleet:
        """The fleet chosen, less any ships that the lines above have detached."""
        ask = self.ask

        def bar(key: str) -> Refusal | None:
            if ask.claimed(("fleet", key)):
                advice = "" if claim else " Detach its ships before giving it any."
                return Refusal(
                    f"{self.fleets[key].name} has its orders on this sheet already.{advice}", "SA6.5"
                )
            return None if held_too else _held(self.fleets[key])

        fleet = self.fleets[
            ask.pick("fleet", "Which fleet?", self.fleets, describe=self._option, bar=bar, rule="SA6.5")
        ]
        if claim:
            ask.claim(("fleet", fleet.id))
        return part_of(
            fleet, {ship.key for ship in fleet.ships if not ask.claimed(("ship", ship.key))}, fleet.name
        )

    def _pilot(self, fleet: Fleet, coaling: Coaling) -> Navigator:
        return Navigator(
            self.world, self.world.access(self.view.side, fleet.ships, self.view.record), coaling
        )

    def _planner(self, fleet: Fleet) -> Callable[[str], tuple[Plan | None, Refusal | None]]:
        pilot = self._pilot(fleet, fleet.coaling)
        plans: dict[str, tuple[Plan | None, Refusal | None]] = {}

        def planned(goal: str) -> tuple[Plan | None, Refusal | None]:
            if goal not in plans:
                try:
                    plans[goal] = pilot.plan(fleet, [goal], self.view.turn), None
                except Refusal as refusal:
                    plans[goal] = None, refusal.with_traceback(None)
            return plans[goal]

        return planned

    def _voyage(self, fleet: Fleet, parent: str, ships: Sequence[str] = ()) -> Standing:
        ask, world = self.ask, self.world
        fleet.coaling = self._coaling(fleet)
        planned = self._planner(fleet)

        def place(station: str) -> Option:
            return Option(world.name(station), place=station)

        def goal(station: str) -> Option:
            plan = planned(station)[0]
            note = world.calendar.window(plan.earliest, plan.latest) if plan else ""
            return Option(world.name(station), place=station, note=note)

        post = ask.pick(
            "to",
            "Where to?",
            world.gazetteer,
            describe=goal,
            bar=lambda to: planned(to)[1],
            default=fleet.next_station if ships else None,
            rule="SA3",
        )
        task = self._task(fleet, post)
        stance = self._stance(fleet)
        via: list[str] = []
        if ask.pick("route", "Route", _ROUTES, default="quickest", rule="SA3") == "via":
            via = ask.several(
                "stations", "By way of", world.gazetteer, describe=place, least=1, most=_MOST_CALLS
            )
        plan = (None if via else planned(post)[0]) or self._pilot(fleet, fleet.coaling).plan(
            fleet, [*via, post], self.view.turn
        )
        ask.show(lambda: self._preview(fleet, plan))
        ask.show(lambda: task_preview(world, self.view, fleet, task, post))
        who = f"{fleet.name} ({ship_names(fleet.ships)})" if ships else fleet.name
        by = f" by way of {listed(map(world.name, via))}" if via else ""
        words = f"{who} to {world.name(post)}{by}: {TASKS[task].lower()}; {STANCES[stance].lower()}."
        name = fleet.name if ships else ""
        return Standing(words, parent, plan.route, post, task, stance, fleet.coaling, "", tuple(ships), name)

    def _task(self, fleet: Fleet, post: str) -> Task:
        def why_not(task: str) -> Refusal | None:
            return task_barrier(self.world, self.view.record, self.view.side, fleet.ships, task, post)

        tasks = {task: label for task, label in TASKS.items() if not why_not(task)}
        usual = usual_task(self.world, self.view, fleet, post, tasks)
        return cast(
            Task,
            self.ask.pick("task", "Task there", tasks, unlisted=why_not, default=usual, rule="SA6.5"),
        )

    def _stance(self, fleet: Fleet) -> Stance:
        return cast(
            Stance,
            self.ask.pick("stance", "On meeting the enemy", STANCES, default=fleet.stance, rule="SA6.8"),
        )

    def _coaling(self, fleet: Fleet) -> Coaling:
        return cast(Coaling, self.ask.pick("coal", "Fuel", COALINGS, default=fleet.coaling, rule="SA6.2"))

    def _preview(self, fleet: Fleet, plan: Plan) -> Iterator[object]:
        world, view = self.world, self.view
        if not plan.route and not fleet.voyage:
            yield f"{fleet.name} stays at {world.name(fleet.at)}."
            return
        window = world.calendar.window(plan.earliest, plan.latest)
        calls = f", coaling at {listed(map(world.name, plan.calls))}" if plan.calls else ""
        left = "" if plan.endurance is None else f", with coal for {world.calendar.span(plan.endurance)} more"
        yield f"{fleet.name} arrives {window}{calls}{left}."
        yield from doubts(world, view, fleet, plan)
        if barrier := convoy_barrier(world, view.own, fleet):
            yield Notice(barrier.reason, barrier.rule)
        yield from route_charts(world, view, fleet, plan.route, window)


def _held(fleet: Fleet) -> Refusal | None:
    return Refusal(f"{fleet.name} is held in port until it is freed.", "SA20") if fleet.held else None
