"""Noticing that a file has changed, without opening it."""

import time
from pathlib import Path

# Memory sticks keep times to the nearest two seconds.
_COARSEST_TIME = 2.5


class FileWatch:
    """Watches one file. `changes` counts the changes noticed so far."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.changes = 0
        self.accept()

    def _status(self) -> tuple[int, ...]:
        try:
            found = self.path.stat()
        except OSError:
            return ()
        return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns, found.st_mode

    def accept(self) -> None:
        """Take the file as it is now, as after a write of our own."""
        self._seen, self._seen_at = self._status(), time.monotonic()

    def look(self) -> int:
        if self._status() != self._seen:
            self.changes += 1
            self.accept()
        return self.changes

    def stamp(self) -> tuple[int, bool]:
        """A value that changes with the file, and again soon after, in case two writes got one time."""
        return self.look(), time.monotonic() - self._seen_at > _COARSEST_TIME
