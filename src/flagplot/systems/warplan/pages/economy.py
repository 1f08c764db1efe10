"""The tables of a side's trade and industry."""

from flagplot.display import Cell, Grid, Value
from flagplot.kernel import capital, counted
from flagplot.systems.warplan.combat.convoy import guard
from flagplot.systems.warplan.forms.previews import cover_words, income
from flagplot.systems.warplan.forms.staff import Staff
from flagplot.systems.warplan.pages.paper import timetable
from flagplot.systems.warplan.play.research import effect_of, turns_to_go
from flagplot.systems.warplan.play.trade import loads, spare_escorts
from flagplot.systems.warplan.play.yards import yards_in_use
from flagplot.systems.warplan.state import spare_transports
from flagplot.systems.warplan.words import wares


def lane_table(staff: Staff) -> Grid:
    theatre, view = staff.theatre, staff.view
    carried = {key: load for country in view.economies for key, load in loads(theatre, view, country).items()}
    rows: list[list[Value]] = []
    for key, lane in theatre.lanes.items():
        toll = view.tolls[key]
        if lane.opens > staff.turn:
            continue
        if key not in staff.control.open_lanes:
            merchants, escorts = "Shut", ""
        else:
            merchants = str(carried[key]) if key in carried else f"Up to {theatre.full_load[key]}"
            escorts = cover_words(staff, key)
        track = theatre.tracks[key]
        through = [track[(len(track) - 1) * quarter // 4] for quarter in range(5)]
        name = Cell(
            lane.name + (f", feeding {lane.feeds}" if lane.feeds else ""),
            theatre.side_of[lane.country],
            through[2],
        )
        way = ", ".join(map(staff.atlas.label, dict.fromkeys(through)))
        rows.append([name, escorts, toll.last, toll.total, merchants, way])
    note = " ".join(
        f"A full escort from {country} stops "
        f"{guard(staff.house, staff.turn, theatre.advances(view, country))}% "
        "of a lone raider's shots (WP22.2)."
        for country in view.economies
        if theatre.sailing_order[country]
    )
    columns = ["Lane", "Escorts", "Lost last turn", "Lost in all", "Merchants", "Through"]
    return Grid("Convoy lanes", columns, rows, note)


def country_table(staff: Staff) -> Grid:
    theatre = staff.theatre
    rows: list[list[Value]] = [
        [
            country,
            f"{economy.production}, and {income(staff, country)} a turn",
            f"{yards_in_use(economy)} of {theatre.grown(country, 'shipyards', staff.turn)}",
            f"{spare_escorts(theatre, staff.view, country)} of {economy.pools['escorts']}",
            economy.pools["merchants"],
            f"{spare_transports(staff.view, country)} of {economy.pools['transports']}",
            economy.pools["landing-craft"],
            economy.pools["oilers"],
        ]
        for country, economy in staff.view.economies.items()
        if economy.production or any(economy.pools.values())
    ]
    columns = [
        "Country",
        "Production",
        "Yards in use",
        "Escorts free",
        "Merchants",
        "Transports free",
        "Landing craft",
        "Oilers",
    ]
    return Grid("Production and shipping", columns, rows)


def building_table(staff: Staff) -> Grid:
    works = [
        (work.turn, country, work)
        for country, economy in staff.view.economies.items()
        for work in economy.works
    ]
    rows: list[list[Value]] = [
        [
            f"Turn {turn}, {staff.theatre.day(turn)}",
            country,
            capital(wares(work.ware, work.amount)),
            work.yards,
        ]
        for turn, country, work in sorted(works, key=lambda each: each[0])
    ]
    rows += [
        ["By programme", country, capital(wares(ware, orders * staff.house.price(ware).batch)), ""]
        for country, economy in staff.view.economies.items()
        for ware, orders in economy.programme.items()
    ]
    return Grid("Building and returning", ["Ready", "Country", "What", "Yards"], rows, folded=True)


def project_table(staff: Staff) -> Grid:
    theatre, rows = staff.theatre, list[list[Value]]()
    for economy in staff.view.economies.values():
        for key in (*filter(None, [economy.project]), *reversed(economy.known)):
            project = theatre.research[key]
            state = (
                f"{counted(turns_to_go(theatre, staff.view, key), 'turn')} to go"
                if key == economy.project
                else "Done"
            )
            rows.append(
                [
                    Cell(project.name, theatre.side_of[project.country]),
                    state,
                    capital(effect_of(theatre, project)),
                ]
            )
    return Grid("Research", ["Project", "State", "Effect"], rows, folded=True)


def news_table(staff: Staff) -> Grid:
    news = ((turn, text) for turn, text in timetable(staff.theatre) if turn > staff.turn)
    rows: list[list[Value]] = [[f"Turn {turn}, {staff.theatre.day(turn)}", text] for turn, text in news]
    return Grid("What is to come", ["When", "What"], rows, folded=True)
