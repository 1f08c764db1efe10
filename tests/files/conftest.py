import pytest

from flagplot.files.scenarios.copying import copy_scenario
from flagplot.kernel import registry
from tests.files.toy import Toy


@pytest.fixture
def toy(monkeypatch):
    """Makes the toy the only rule system installed."""
    monkeypatch.setattr(registry, "systems", lambda: {"toy": Toy})


@pytest.fixture
def folder(toy, tmp_path, monkeypatch):
    """A copy of the toy's scenario, as the working folder."""
    copy_scenario("strait", tmp_path / "mine")
    monkeypatch.chdir(tmp_path / "mine")
    return tmp_path / "mine"
