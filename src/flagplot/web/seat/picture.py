"""The picture that a chart is drawn on."""

from litestar import Response, get
from litestar.exceptions import NotFoundException

from flagplot.display import Chart
from flagplot.render.pictures import media_type
from flagplot.web.visits import GivenVisit


@get("/picture", sync_to_thread=True)
def picture(visit: GivenVisit) -> Response[bytes]:
    """It is only ever sent as an image, whatever is in it."""
    charts = (panel for panel in visit.access.panels() if isinstance(panel, Chart))
    for chart in charts:
        if data := visit.access.current_rules().backdrop(chart.backdrop).picture:
            return Response(data, media_type=media_type(data))
    raise NotFoundException


ROUTES = [picture]
