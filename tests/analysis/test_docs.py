"""The manual's examples run as they are written."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from flagplot.analysis import engines
from flagplot.analysis.games import Task, play_games
from flagplot.analysis.simulation import Runner, Simulation

DOCS = Path(__file__).parents[2] / "docs"
DESIGNING = (DOCS / "designing.md").read_text("utf-8")


def examples(text):
    return re.findall(r"```python\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize(
    "line", re.findall(r"^flagplot (odds .*?)(?: --scenario.*)?$", DESIGNING, re.MULTILINE)
)
def test_the_questions_of_odds(command, line):
    ran = command(*shlex.split(line, comments=True))
    assert ran.status == 0, ran.err


def test_the_python_session(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Runner, "engine", lambda *_: engines.InProcess())
    (tmp_path / "session.py").write_text(*examples(DESIGNING), "utf-8")
    runpy.run_path(str(tmp_path / "session.py"), run_name="__main__")
    assert "allowance = 120" in capsys.readouterr().out


def test_the_sample_bot_gives_orders(tmp_path):
    bot, one_game = examples((DOCS / "bots.md").read_text("utf-8"))
    (tmp_path / "sea_dog.py").write_text(bot + one_game, "utf-8")
    plan = Simulation("pax-victoria-duel", 1, bots={"wexmoor": f"{tmp_path / 'sea_dog.py'}:SeaDog"})
    [[game]], _ = play_games([[Task(plan.match, "trial", 1)]])
    assert game.orders["wexmoor"] > 5
