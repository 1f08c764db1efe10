import pytest
from shapely import Point

from flagplot import FlagplotError
from flagplot.maps import Box, land


@pytest.mark.parametrize("detail", ["fine", "medium", "coarse"])
def test_land_is_where_it_should_be(detail):
    found = land(Box(-10, 48, 12, 62), detail)
    assert found.is_valid
    assert found.contains(Point(-1.9, 52.5))  # Birmingham
    assert not found.contains(Point(3, 56))  # the North Sea


def test_land_across_180_degrees_is_in_one_piece():
    [chukotka] = [part for part in land(Box(170, 64, -170, 69)).geoms if part.contains(Point(175, 67))]
    assert chukotka.contains(Point(184, 66.8))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,2,3", "four numbers"),
        ("west,2,3,4", "four numbers"),
        ("nan,2,3,4", "-180 to 180"),
        ("170,0,190,10", "To cross 180"),
        ("0,-95,10,10", "-90 to 90"),
        ("0,20,10,10", "less than its north"),
        ("5,0,5,10", "the same"),
    ],
)
def test_a_bad_box_is_refused_with_the_cause(text, cause):
    with pytest.raises(FlagplotError, match=cause):
        Box.parse(text)
