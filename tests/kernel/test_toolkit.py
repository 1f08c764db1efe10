from typing import NamedTuple

from blockade import Blockade

from flagplot.campaign import Campaign, SeatAccess, verify
from flagplot.campaign.seats.umpire import UmpireAccess
from flagplot.files import load_scenario
from flagplot.kernel import Draw, dice
from flagplot.toolkit import Context, Overrides, last_seen, recent, record_contact

OVERRIDES = Overrides[Context]()


@OVERRIDES.add("storm", "Raise a storm")
def storm(context, ask):
    side = ask.pick("side", "Side", ["runner", "squadron"])
    force = context.table.dice("Storm", audience=(side,)).draw(Draw("Force", dice(2, 6), int))
    context.tell(side, f"It blows force {force}.", "BL1", "north", chore="Furl the sails")
    return "A storm is raised."


def test_an_override_reports_and_rolls_on_the_campaigns_own_table(tmp_path, monkeypatch):
    monkeypatch.setattr(Blockade, "overrides", lambda self: OVERRIDES.bind(Context))
    with Campaign.create(tmp_path / "storm.flagplot", load_scenario("blockade"), seed="storm") as campaign:
        before = verify(campaign).rolls.total()
        for _ in range(2):
            UmpireAccess(campaign).override("storm", {"side": "runner"}, "Weather", ["umpire"])
        heard = [each.event for each in SeatAccess(campaign, "runner").log() if "blows" in each.event.text]
        assert [(each.rule, each.places, each.chore) for each in heard] == [
            ("BL1", ("north",), "Furl the sails")
        ] * 2
        assert not any("blows" in each.event.text for each in SeatAccess(campaign, "squadron").log())
        assert verify(campaign).rolls.total() == before + 2
        assert sum(count for stem, count in campaign.play.thrown.items() if "Storm" in stem) == 2


class Contact(NamedTuple):
    when: int
    name: str


def test_contacts_are_kept_in_order_of_place_and_a_new_one_drops_those_it_outdates():
    contacts = {}
    record_contact(contacts, "C3", Contact(1, "Hood"))
    record_contact(contacts, "B2", Contact(2, "Rodney"))
    record_contact(contacts, "A1", Contact(3, "Hood"), lambda old: old.name == "Hood")
    assert list(contacts) == ["A1", "B2"]
    assert list(recent(contacts, 3)) == ["A1"]
    assert [last_seen(contacts, "B2", since) for since in (2, 3)] == [Contact(2, "Rodney"), None]
