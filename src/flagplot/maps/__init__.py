"""Maps cut from real coastlines, for any box on earth and with no network."""

from flagplot.maps.box import Box
from flagplot.maps.coastlines import CREDIT, Detail, detail_for, land, polygons

__all__ = ["CREDIT", "Box", "Detail", "detail_for", "land", "polygons"]
