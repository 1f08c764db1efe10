import gc
import io
import json
import sys
from dataclasses import dataclass

import pytest

from flagplot.cli import main
from flagplot.garbage import collecting_seldom


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What the tests import lasts to the end, and need not be searched for cycles again and again."""
    with collecting_seldom():
        collected = yield
        gc.freeze()
    return collected


@pytest.hookimpl(wrapper=True)
def pytest_runtestloop():
    with collecting_seldom():
        return (yield)


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def flagplot(monkeypatch, capsys, tmp_path):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def flagplot(*arguments, typed="", encoding="utf-8"):
        monkeypatch.setattr(sys, "argv", ["flagplot", *map(str, arguments)])
        monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode(encoding)), encoding="utf-8")
        )
        with pytest.raises(SystemExit) as exit:
            main()
        return Ran(exit.value.code, *capsys.readouterr())

    return flagplot
