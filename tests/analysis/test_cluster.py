"""A real Dask scheduler and its workers, on loopback."""

import logging
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing

import pytest

import flagplot
from flagplot.analysis import cluster
from flagplot.analysis.simulation import Runner, Simulation
from flagplot.kernel import registry
from tests.analysis import bots
from tests.analysis.studies import simulate

pytest.importorskip("distributed", reason="needs the cluster extra")

NO_FLAGPLOT = "import sys; sys.modules['flagplot'] = None"
SCHEDULER = """
import asyncio, distributed
async def main():
    async with distributed.Scheduler(
        host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0"
    ) as scheduler:
        print(scheduler.address, flush=True)
        await scheduler.finished()
asyncio.run(main())
"""
WORKER = """
import asyncio, sys, distributed
async def main():
    async with distributed.Worker(
        sys.argv[1], host="127.0.0.1", nthreads=1, dashboard=False, dashboard_address="127.0.0.1:0",
        local_directory=sys.argv[2],
    ) as worker:
        print(worker.address, flush=True)
        await worker.finished()
asyncio.run(main())
"""


class Dask:
    """A scheduler, which has no Flagplot and needs none."""

    def __init__(self, folder):
        self.folder, self.processes = folder, []
        self.scheduler, self.address = self._launch(NO_FLAGPLOT + SCHEDULER)

    def _launch(self, *arguments):
        command = [sys.executable, "-c", *map(str, arguments)]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.processes.append(process)
        return process, process.stdout.readline().strip()

    def worker(self, first=""):
        process, address = self._launch(first + WORKER, self.address, self.folder)
        assert address.startswith("tcp://127.0.0.1:")
        return process

    def play_until(self, watcher):
        return Simulation("blockade", 10**9, "s").run(Runner(scheduler=self.address, watchers=[watcher]))


@pytest.fixture
def dask(tmp_path):
    started = Dask(tmp_path)
    yield started
    for process in started.processes:
        process.kill()
        process.communicate()


def test_dask_gives_the_same_study_even_if_a_worker_is_lost(fuse, dask):
    dask.worker()
    dask.worker()
    level = logging.getLogger("distributed").level
    expected = simulate(workers=0)
    assert simulate(scheduler=dask.address) == expected
    fuse.touch()
    assert simulate(bots.DiesOnce, scheduler=dask.address) == expected
    assert not fuse.exists()
    assert logging.getLogger("distributed").level == level


def test_a_worker_without_flagplot_says_so_and_lives(dask):
    worker = dask.worker(NO_FLAGPLOT)
    for _ in range(2):
        with pytest.raises(flagplot.FlagplotError, match=r"A worker cannot play.*flagplot"):
            simulate(scheduler=dask.address)
    assert worker.poll() is None


def test_a_worker_with_other_rules_is_refused_but_not_for_its_line_ends(dask, tmp_path):
    copy = shutil.copytree(registry.system_named("blockade").home(), tmp_path / "other" / "blockade")
    rules, first = copy / "__init__.py", f"import sys; sys.path.insert(0, {str(copy.parent)!r})"
    rules.write_bytes(b"\r\n".join(rules.read_bytes().splitlines()))
    same = dask.worker(first)
    assert simulate(games=5, scheduler=dask.address).games == 5
    same.kill()
    rules.write_bytes(rules.read_bytes() + b"\r\nCHANGED = True")
    dask.worker(first)
    with pytest.raises(flagplot.FlagplotError, match="another version of Flagplot or of blockade"):
        simulate(scheduler=dask.address)


def test_a_result_that_cannot_be_fetched_is_an_error_and_no_hang(dask, tmp_path):
    (tmp_path / "theirs.py").write_text("class Stranger: pass", "utf-8")
    dask.worker(f"import sys; sys.path.append({str(tmp_path)!r})")
    with closing(cluster.Cluster(dask.address, "blockade")) as engine:
        assert "theirs" in str(engine.submit(eval, "__import__('theirs').Stranger()").exception(60))


def test_a_scheduler_that_dies_leaves_what_had_finished(dask):
    dask.worker()
    study = dask.play_until(lambda *_: dask.scheduler.kill())
    assert "scheduler" in study.stopped
    assert study.wins == simulate(games=study.games, workers=0).wins


@pytest.mark.skipif(sys.platform == "win32", reason="suspends a process")
def test_a_scheduler_that_falls_silent_is_not_waited_on_for_ever(dask, monkeypatch):
    def fall_silent(*_):
        dask.scheduler.send_signal(signal.SIGSTOP)
        monkeypatch.setattr(cluster, "ANSWER_SECONDS", 1)

    dask.worker()
    assert "stopped answering" in dask.play_until(fall_silent).stopped


def test_a_scheduler_with_no_workers_is_not_waited_on_for_ever(dask, monkeypatch):
    monkeypatch.setattr(cluster, "NO_WORKERS_SECONDS", 1)
    with pytest.raises(flagplot.FlagplotError, match="no workers"):
        simulate(scheduler=dask.address)


@pytest.fixture
def address():
    """A port that was ours a moment ago, and is now closed."""
    with closing(socket.create_server(("127.0.0.1", 0))) as listener:
        return f"tcp://127.0.0.1:{listener.getsockname()[1]}"


def test_workers_and_a_scheduler_do_not_go_together(command, address):
    assert "not both" in command("simulate", "blockade", "--workers", 2, "--scheduler", address).err


def test_a_scheduler_that_cannot_be_reached_is_named(command, monkeypatch, address):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    ran = command("simulate", "blockade", "--scheduler", address)
    assert (ran.status, ran.out) == (1, "")
    assert f"“{address}” cannot be reached" in ran.err


def test_without_dask_the_extra_is_named(command, monkeypatch, address):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert ".[cluster]" in command("simulate", "blockade", "--scheduler", address).err


@pytest.mark.long
def test_dask_gives_the_same_playtest(dask):
    dask.worker()
    expected = flagplot.playtest("blockade", 9, seed="s", workers=0)
    assert flagplot.playtest("blockade", 9, seed="s", scheduler=dask.address) == expected
