"""Research: one project at a time, paid for turn by turn."""

from flagplot.kernel import Refusal, counted, listed, slug
from flagplot.systems.warplan.advances import effect_words
from flagplot.systems.warplan.orders import Study
from flagplot.systems.warplan.play.war import War
from flagplot.systems.warplan.scenario import Research
from flagplot.systems.warplan.state import Known, turn_of
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import ware_name


def effect_of(theatre: Theatre, project: Research) -> str:
    opened = [f"the {ware_name(project.unlocks)} can be built"] if project.unlocks else []
    if lanes := [lane.name for lane in theatre.lanes.values() if lane.escorted_after == project.name]:
        opened.append(f"escorts can go on the {listed(lanes)} {'lanes' if len(lanes) > 1 else 'lane'}")
    return effect_words(project, opened)


def turns_to_go(theatre: Theatre, known: Known, key: str) -> int:
    """WP3.2: the turns of a project that are not yet paid for."""
    project = theatre.research[key]
    return project.turns - known.economies[project.country].progress.get(key, 0)


def projects_left(theatre: Theatre, known: Known, country: str) -> list[str]:
    """WP3.2: a country's projects that are not done, and could be before the last turn."""
    done, left = known.economies[country].known, theatre.house.turns - turn_of(known)
    return [
        key
        for key, project in theatre.research.items()
        if project.country == country and key not in done and turns_to_go(theatre, known, key) <= left
    ]


def cannot_begin(theatre: Theatre, known: Known, key: str) -> Refusal | None:
    """WP3.2: a project waits for its date, and for the one that it comes after."""
    project = theatre.research[key]
    if project.opens > turn_of(known):
        return Refusal(f"Work on that cannot begin until {theatre.day(project.opens)}.", "WP3.2")
    if project.after and slug(project.after) not in known.economies[project.country].known:
        return Refusal(f"That comes after {project.after}.", "WP3.2")
    return None


def choose_project(war: War, order: Study) -> None:
    """WP3.2: a project that is put aside keeps its progress."""
    war.state.economies[order.country].project = order.project
    if not order.project:
        war.tell(war.side, f"{order.country} stops its research.", "WP3.2")
        return
    project, turns = war.theatre.research[order.project], turns_to_go(war.theatre, war.state, order.project)
    text = f"{order.country} works on {project.name}: {counted(turns, 'turn')} at {project.cost} a turn."
    war.tell(war.side, text, "WP3.2")


def pursue_research(war: War) -> None:
    """WP3.2: a project gains a turn whenever its country can pay, as its side's turn ends."""
    for country in war.countries():
        economy = war.state.economies[country]
        if not (key := economy.project):
            _announce_openings(war, country)
        elif economy.production >= (project := war.theatre.research[key]).cost:
            economy.production -= project.cost
            economy.progress[key] = economy.progress.get(key, 0) + 1
            if economy.progress[key] >= project.turns:
                _complete(war, key)


def _announce_openings(war: War, country: str) -> None:
    """WP6.4: a country with no project is needed when a new one opens."""
    for project in war.theatre.research.values():
        if project.country == country and project.opens == war.turn + 1:
            war.call(war.side, f"work can begin on {project.name}")


def _complete(war: War, key: str) -> None:
    """WP3.2: a finished project takes effect at once."""
    project = war.theatre.research[key]
    economy = war.state.economies[project.country]
    economy.known.append(key)
    economy.project = ""
    del economy.progress[key]
    for wing in war.state.wings.values():
        if project.air_range and wing.country == project.country:
            wing.range = war.theatre.flying_range(wing) + project.air_range
    war.table.count("research projects")
    war.call(war.side, text := f"{project.country} has finished {project.name}")
    war.tell(war.side, f"{text}: {effect_of(war.theatre, project)}.", "WP3.2")
