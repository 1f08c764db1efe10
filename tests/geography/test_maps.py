import pytest

from flagplot.geography import NO_WAY, HexMap, Mercator, Outlines, RouteGraph, great_circle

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
