import pytest
from litestar.testing import TestClient

from flagplot.web.app import create_app
from flagplot.web.folder import Folder
from flagplot.web.site import Site
from tests.systems.double_blind.staging import png
from tests.web.editor.editing import Editor


@pytest.fixture(scope="package")
def host(tmp_path_factory):
    site = Site(Folder(tmp_path_factory.mktemp("campaigns")), "http://testserver.local")
    with TestClient(create_app(site)) as client:
        client.site = site
        yield client


@pytest.fixture
def editor(host):
    return Editor(host)


@pytest.fixture
def war(editor):
    """A whole war on a picture 600 miles across, with land down its west side."""
    editor.post("picture", files={"picture": ("map.png", png(600, 400))}, width=600, height=400)
    editor.set("map/picture/miles-across", "600")
    editor.post("outline", value="land", points=[[0, 0], [100, 0], [100, 400], [0, 400]])
    editor.paste(
        "Name,Side,Force,Type,Tons,Speed,Guns\nLion,North,Van,cruiser,9000,22,6\nEagle,South,Line,battleship,15000,18,12"
    )
    editor.post("place", value="ports", side="North", points=[[100, 50]])
    editor.post("move", path="forces/0", onto="ports/0", points=[[101, 51]])
    editor.post("move", path="forces/1", points=[[500, 300]])
    return editor
