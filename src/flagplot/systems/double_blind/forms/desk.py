"""What a commander has before him while writing a line: his forces, as the lines above leave them."""

from collections.abc import Callable

from flagplot.geography import Position
from flagplot.kernel import Ask, Option, Refusal, copy_of
from flagplot.systems.double_blind.orders import Order
from flagplot.systems.double_blind.state import Force
from flagplot.systems.double_blind.view import View
from flagplot.systems.double_blind.words import contact_name, duration, ships_seen
from flagplot.systems.double_blind.world import World


class Desk:
    def __init__(self, world: World, view: View, earlier: list[Order]) -> None:
        self.world, self.view, self.command = world, view, view.own
        self.forces = view.own.forces
        if changes := [each for each in earlier if type(each).rearrange is not Order.rearrange]:
            self.forces = {key: copy_of(force) for key, force in self.forces.items()}
            for order in changes:
                order.rearrange(self.forces)
        self.present = {key: each for key, each in self.forces.items() if each.arrives <= view.minute}

    def those(self, able: Callable[[Force], object]) -> list[str]:
        return [key for key, force in self.present.items() if able(force)]

    def pick_force(self, ask: Ask, among: list[str], rule: str, *, moving: bool = False) -> Force:
        """A force takes one order to move on a sheet, and none after it is told to join another."""

        def bar(key: str) -> Refusal | None:
            name = self.forces[key].name
            if ask.claimed(("joining", key)):
                return Refusal(f"{name} is to join another force. Put its other orders first.", "DB6")
            if moving and ask.claimed(("move", key)):
                return Refusal(f"{name} already has an order to move on this sheet.", "DB6")
            return None

        def unlisted(key: str) -> Refusal | None:
            force = self.forces.get(key)
            if force and force.arrives > self.view.minute:
                return Refusal(f"{force.name} is not ready until {self.world.time(force.arrives)}.", "DB4")
            return Refusal(f"{force.name} cannot be given this order.", rule) if force else None

        default = among[0] if len(among) == 1 else None
        options = {key: self.force_option(key) for key in among}
        key = ask.pick("force", "Force", options, bar=bar, unlisted=unlisted, default=default, rule=rule)
        if moving:
            ask.claim(("move", key))
        return self.forces[key]

    def force_option(self, key: str) -> Option:
        return Option(self.forces[key].name, counter=self.forces[key].id)

    def contact_options(self) -> dict[str, Option]:
        """The newest first."""
        contacts = sorted(self.command.contacts.items(), key=lambda each: -each[1].when)
        return {
            key: Option(
                contact_name(key),
                counter=key,
                note=f"{ships_seen(contact.seen)}, {duration(self.view.minute - contact.when)} old",
            )
            for key, contact in contacts
        }

    def suggestions(self, near: Position) -> list[str]:
        """Positions for random play: the named places, and points round a force."""
        surface = self.world.surface
        around = (surface.travel(near, bearing, 60) for bearing in range(0, 360, 60))
        return [*self.world.names.values(), *(surface.write(at) for at in around if surface.holds(at))]
