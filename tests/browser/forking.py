"""A server forked from a process that has already imported Flagplot, which saves two seconds a test."""

import multiprocessing
import os
import sys
from contextlib import chdir
from pathlib import Path

CAN_FORK = sys.platform == "linux"


def _run(arguments, output, environment, folder):
    from flagplot.cli import main

    sys.stdout = os.fdopen(os.dup(output.fileno()), "w")
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    sys.argv = ["flagplot", *arguments]
    main()


class ForkedCommand:
    """A `flagplot` command, with as much of `Popen` as a server needs."""

    def __init__(self, arguments):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.browser.preloaded", __name__])
        reader, writer = context.Pipe(duplex=False)
        self._process = context.Process(target=_run, args=(arguments, writer, dict(os.environ), Path.cwd()))
        # The process that forks finds these modules in its working folder.
        with reader, writer, chdir(Path(__file__).parents[2]):
            self._process.start()
            self.stdout = os.fdopen(os.dup(reader.fileno()), encoding="utf-8")
        self.pid, self.kill = self._process.pid, self._process.kill

    def communicate(self):
        self._process.join()
        self.stdout.close()
