from itertools import product
from random import Random

import pytest

from flagplot.geography import NO_WAY, HexMap, Mercator, Outlines, RouteGraph, distances, flood, great_circle

STRAIT = HexMap(["..L..", ".....", "..L.."])
SEA = [at for at, mark in STRAIT.marks.items() if mark == "."]


def test_a_hexside_is_two_hexes_that_touch():
    assert STRAIT.side("A1-A2") == STRAIT.side("A1/A2") == ("A1", "A2")
    assert [STRAIT.side(text) for text in ("A1-C1", "A1", "Z9-Z8", "")] == [None] * 4


def test_a_graph_keeps_to_its_hexes_and_off_barred_sides():
    assert STRAIT.graph(SEA).route("A2", "E2")[1] == STRAIT.graph(SEA).steps("A2", "E2") == 4
    assert "E2" not in STRAIT.graph(SEA).reach("A2", None, frozenset({"C2"}))
    closed = STRAIT.graph(SEA, ["C2-D1", "D2-C2"])
    assert (closed.steps("A2", "E2"), closed.route("A2", "E2")) == (NO_WAY, None)


def test_a_route_is_chosen_by_cost_and_measured_by_length():
    costs = {"a": {"c": 5, "b": 1}, "b": {"c": 2}, "c": {}}
    graph = RouteGraph(costs, costs.__getitem__, lambda at, to: costs[at][to], lambda at, to: 10)
    assert graph.route("a", "c") == (["b", "c"], 20)
    assert graph.reach(("b", "c")) == {"b": 0, "c": 0}


def test_a_chart_may_cross_180():
    chart = Mercator(170, -160, 20, 40, 3000)
    assert chart.size[0] == 3000
    assert [chart.holds(30, longitude) for longitude in (169, 175, -170, -159)] == [False, True, True, False]
    assert chart.position(*chart.point(28.2, -177.4)) == pytest.approx((28.2, -177.4), abs=0.001)
    assert [[x for x, _ in run] for run in chart.clipped([(30, 160), (30, -170)])] == [[0, 2000]]
    assert round(great_circle((28.2, -177.4), (30, 175))[0]) == 413


def test_an_island_has_one_closed_coast():
    island = HexMap(["...", ".L.", "..."])
    (ring,) = Outlines(island.grid, island.marks, ".").rings("L".__eq__)
    assert ring[0] == ring[-1]


MAZE = HexMap(["..L....", ".L..L.L", "..LLL..", "L....LL", "..L..L."])
OPEN = [at for at, mark in MAZE.marks.items() if mark == "."]


@pytest.mark.parametrize("seed", range(3))
def test_steps_are_the_same_in_whatever_order_they_are_asked_for(seed):
    graph = MAZE.graph(OPEN)
    pairs = list(product(OPEN, OPEN))
    Random(seed).shuffle(pairs)
    whole = {goal: flood([goal], graph.neighbours) for goal in OPEN}
    assert any(start not in whole[goal] for start, goal in pairs)
    for start, goal in pairs:
        assert graph.steps(start, goal) == whole[goal].get(start, (NO_WAY,))[0]


@pytest.mark.parametrize("barred", [(), ("B4",), ("B1", "D4", "G5"), ("A1", "A3")])
@pytest.mark.parametrize("limit", [None, 0, 3])
def test_distances_go_round_what_is_barred_in_the_order_of_a_flood(barred, limit):
    ways = MAZE.graph(OPEN).neighbours
    starts = [at for at in ("A1", "E4") if at not in barred]
    flooded = flood(starts, lambda at: [to for to in ways(at) if to not in barred], limit)
    expected = [(at, steps) for at, (steps, _) in flooded.items()]
    assert list(distances(["A1", "E4"], ways, limit, barred).items()) == expected


@pytest.mark.parametrize("seed", range(12))
def test_what_is_near_is_what_a_plain_search_reaches(seed):
    rng = Random(seed)
    columns, rows = rng.randint(1, 14), rng.randint(1, 9)
    chart = HexMap(["".join(rng.choices("....L", k=columns)) for _ in range(rows)])
    names = list(chart.marks)
    sides = [f"{at}-{to}" for at in names for to in chart.grid.neighbours(at) if rng.random() < 0.05]
    graph = chart.graph([at for at in names if chart.marks[at] == "."], sides)
    for start, limit in product(rng.choices(names, k=6), (0, 1, 4, 30, 300)):
        barred = frozenset(rng.choices(names, k=rng.randrange(4)))
        near, reach = graph.near(start, limit, barred), graph.reach(start, limit, barred)
        assert {at: near[at] for at in (*names, "ZZ9", 7) if at in near} == reach
        assert (list(near), len(near), near.get("ZZ9")) == (list(reach), len(reach), None)


def test_the_nearer_neighbours_are_those_on_a_shortest_way():
    graph = MAZE.graph(OPEN)
    for start, goal in product(OPEN, OPEN):
        steps = distances([goal], graph.neighbours)
        expected = [at for at in graph.neighbours(start) if start in steps and steps[at] < steps[start]]
        assert graph.nearer(start, goal) == expected


@pytest.mark.parametrize("seed", range(5))
def test_marks_border_where_their_hexes_touch(seed):
    rng = Random(seed)
    chart = HexMap(["".join(rng.choices("abcdefghijklmnop", k=4 + seed)) for _ in range(4)])
    touching = {
        (mark, chart.marks[to]) for at, mark in chart.marks.items() for to in chart.grid.neighbours(at)
    }
    assert chart.borders() == {(one, other) for one, other in touching if one != other}
