import pytest
from litestar.testing import TestClient

from flagplot.web import app as application
from flagplot.web import limits
from flagplot.web.background import Background
from flagplot.web.folder import Folder
from flagplot.web.live_updates import Updates
from flagplot.web.site import Site
from tests.browser.stage import Server
from tests.trust.club import begin


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.flagplot"


@pytest.fixture
def game(path):
    """A long game of Blockade, open on a connection of its own, as in a terminal."""
    with begin(path) as campaign:
        yield campaign


@pytest.fixture
def site(tmp_path):
    site = Site(Folder(tmp_path), "http://testserver.local")
    yield site
    site.folder.close()


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    return application.create_app(Site(Folder(tmp_path_factory.mktemp("empty")), ""))


@pytest.fixture
def web(app, site):
    """The application in this process, with no background tasks."""
    app.state.update(site=site, allowances=limits.Allowances(), updates=Updates())
    return TestClient(app, raise_server_exceptions=True)


@pytest.fixture
def background(site):
    background = Background(site.folder)
    yield background
    background.stop()


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    yield server
    server.kill()
