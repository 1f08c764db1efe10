"""Finds the line of each key and list entry in TOML or JSON, which their parsers do not keep."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from flagplot.files.problems import KeyPath
from flagplot.files.text import fold

_TOKEN = re.compile(
    r'''\#[^\n]*|"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|\'\'\'(?:[^']|'(?!''))*+'{3,5}'''
    r"""|"(?:[^"\\]|\\.)*+"|'[^']*+'|[^\s"'#\[\]{},=:.]+|\S|\n""",
    re.DOTALL,
)


class _Token(NamedTuple):
    text: str
    line: int


def steps(path: KeyPath) -> KeyPath:
    """A key path with its keys folded, as `line_index` gives them."""
    return tuple(step if isinstance(step, int) else fold(str(step)) for step in path)


def line_index(text: str) -> dict[KeyPath, int]:
    """The line of each key path in a TOML or JSON text.

    >>> line_index('a = 1\\n[[b]]\\nc = [\\n  2]')
    {('a',): 1, ('b',): 2, ('b', 0): 2, ('b', 0, 'c'): 3, ('b', 0, 'c', 0): 4}
    """
    reader = _Reader(text)
    if text.lstrip().startswith("{") or re.match(r"\s*\[\s*[{]", text):
        reader.skip("\n")
        reader.value(())
    else:
        reader.statements()
    return reader.lines


def _tokens(text: str) -> Iterator[_Token]:
    line = 1
    for found in _TOKEN.finditer(text):
        if not found[0].startswith("#"):
            yield _Token(found[0], line)
        line += found[0].count("\n")


class _Reader:
    def __init__(self, text: str) -> None:
        self.lines: dict[KeyPath, int] = {}
        self._latest: dict[KeyPath, int] = {}
        self._tokens = _tokens(text)
        self._advance()

    def _advance(self) -> None:
        self.next = next(self._tokens, _Token("", 0))

    def skip(self, *texts: str) -> int:
        count = 0
        while self.next.text in texts:
            self._advance()
            count += 1
        return count

    def statements(self) -> None:
        section: KeyPath = ()
        while True:
            self.skip("\n")
            if not self.next.text:
                return
            line = self.next.line
            if brackets := self.skip("["):
                section = self._key(())
                if brackets == 2:
                    self._latest[section] = self._latest.get(section, -1) + 1
                    section = (*section, self._latest[section])
                self.lines[section] = line
                self.skip("]")
            else:
                self._pair(section)

    def _key(self, path: KeyPath) -> KeyPath:
        while True:
            path = (*path, fold(self.next.text.strip("\"'")))
            self.lines.setdefault(path, self.next.line)
            self._advance()
            if not self.skip("."):
                return path
            if path in self._latest:
                path = (*path, self._latest[path])

    def _pair(self, section: KeyPath) -> None:
        path = self._key(section)
        self.skip("=", ":", "\n")
        self.value(path)

    def value(self, path: KeyPath) -> None:
        self.lines.setdefault(path, self.next.line)
        opener = self.next.text
        self._advance()
        if opener not in ("[", "{"):
            while self.next.text not in ("", "\n", ",", "]", "}"):
                self._advance()
            return
        count = 0
        self.skip("\n")
        while self.next.text not in ("", "]", "}"):
            if opener == "[":
                self.value((*path, count))
            else:
                self._pair(path)
            count += 1
            self.skip("\n", ",")
        self._advance()
