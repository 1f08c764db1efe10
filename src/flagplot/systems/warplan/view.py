"""What a seat knows: its own forces, its contacts, and what stands on land for all to see."""

from msgspec.structs import replace

from flagplot.kernel import UMPIRE
from flagplot.systems.warplan.state import Economy, Landmark, State, View
from flagplot.systems.warplan.theatre import Theatre


def view_of(theatre: Theatre, state: State, seat: str) -> View:
    """The umpire knows both sides' forces, and so does everyone once the war is over."""
    side = seat if seat in theatre.sides else ""
    known = tuple(theatre.sides) if seat == UMPIRE or theatre.over(state) else (seat,)
    side_of, stockpiles = theatre.side_of, state.stockpiles
    economies = {each: _copied(state.economies[each]) for each in theatre.countries if side_of[each] in known}
    wings, army, landmarks = {}, {}, []
    for key, wing in state.wings.items():
        if wing.side in known:
            wings[key] = replace(wing)
        else:
            landmarks.append(Landmark(wing.name, wing.side, "air", wing.hex, wing.air, wing.range))
    for key, troops in state.troops.items():
        if troops.side in known:
            army[key] = replace(troops)
        elif not troops.aboard:
            landmarks.append(Landmark(troops.name, troops.side, "troops", troops.hex, troops.strength))
    return View(
        side=side,
        phase=state.phase,
        groups={key: replace(group) for key, group in state.groups.items() if group.side in known},
        wings=wings,
        troops=army,
        holders=dict(state.holders),
        stockpiles={
            port: stockpiles[port] for port, country in state.holders.items() if country in economies
        },
        economies=economies,
        traffic={
            key: replace(state.traffic[key])
            for key, lane in theatre.lanes.items()
            if lane.country in economies
        },
        tolls=dict(state.tolls),
        contacts=dict(state.contacts[side]) if known == (side,) else {},
        sinkings=dict(state.sinkings),
        landmarks=landmarks,
        intelligence={each: dict(state.contacts[each]) for each in known} if seat == UMPIRE else {},
        reserves=dict(state.reserves),
        delivered=dict(state.delivered),
        starved=state.starved,
        running=state.running.get(side, 0),
        calls=list(state.calls.get(side, ())),
    )


def _copied(economy: Economy) -> Economy:
    return Economy(
        economy.production,
        economy.pools.copy(),
        economy.works.copy(),
        known=economy.known.copy(),
        project=economy.project,
        progress=economy.progress.copy(),
        programme=economy.programme.copy(),
    )
