"""Release 0.1.0's source, taken from the git history, for benchmarks to run beside today's."""

import io
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).parents[1]
COMMIT = "cf1026d22f6394e79518b95ef9253a8afb08f853"


@contextmanager
def release_source() -> Iterator[Path]:
    """A folder to put on PYTHONPATH."""
    archive = subprocess.run(["git", "archive", "--format=zip", COMMIT, "src"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        sys.exit("This needs a git clone of Flagplot, with its history.")
    with tempfile.TemporaryDirectory() as folder, ZipFile(io.BytesIO(archive.stdout)) as files:
        files.extractall(folder)
        yield Path(folder, "src")
