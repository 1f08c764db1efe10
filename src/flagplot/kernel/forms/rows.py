"""Finds a grid's rows among an order's words, with any line of headings above them."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise

from flagplot.kernel.errors import Ambiguous, Malformed, Refusal
from flagplot.kernel.forms.ask import Above, Ask, RowsQuestion
from flagplot.kernel.forms.cells import MOST_WORDS, UNCLEAR, Columns, is_number, name_word
from flagplot.kernel.forms.headings import is_remark
from flagplot.kernel.forms.names import NameIndex, key_of
from flagplot.kernel.forms.numbers import is_unit, units_apart
from flagplot.kernel.forms.tokens import Word, as_typed
from flagplot.kernel.words import quoted

# Matching a heading is slow.
_MOST_COLUMNS = _MOST_HEADING_LINES = 30


class RowFinder:
    """Parts an order's words into each row's, and the rest.

    `strangers` are the places in the rest where a row might have been named. `tabled` are the rows
    that stood under headings, whose forms need not ask for every cell.
    """

    def __init__(
        self,
        question: RowsQuestion,
        index: NameIndex,
        row: Callable[[str, Ask], object],
        above: Above,
        text: str,
    ) -> None:
        self._question, self._picker, self._index, self._text = question, question.picker(), index, text
        self._columns = cache(lambda key: Columns(lambda ask: row(key, ask), above, text))
        self.rows: dict[str, list[Word]] = {}
        self.rest: list[Word] = []
        self.strangers: list[int] = []
        self.tabled: list[str] = []
        self._headings: list[str] = []
        self._separator = ""
        self._lines_tried = 0

    def read(self, words: list[Word]) -> None:
        at = 0
        while (at := self._skip(words, at)) < len(words):
            if found := self._index.match(self._picker, words, at):
                at = self._take_row(words, *found)
            elif end := self._take_headings(words, at):
                at = end
            elif not self.rows and words[at].text.casefold() == self._question.name.casefold():
                at += 1
            elif key_of(words[at].text) in ("total", "totals"):
                at = self._row_end(words, at + 1, None)
            else:
                # Another field may have a line to itself above the rows, or among them.
                end = next((end for end in range(at, len(words)) if words[end].kind == "break"), len(words))
                end = end if end > at + 1 and len(self.rest) < MOST_WORDS else len(words)
                self.strangers.append(len(self.rest))
                self.rest += words[at : end + 1]
                at = end

    def _skip(self, words: list[Word], at: int) -> int:
        while at < len(words) and (words[at].separates or words[at].is_filler):
            if words[at].text in self._picker.among:
                break
            at += 1
        return at

    def _line_end(self, words: list[Word], at: int) -> int:
        """The end of the line that has the word before this one."""
        stop = self._text.find("\n", words[at - 1].end)
        while at < len(words) and words[at].kind != "break" and not 0 <= stop < words[at].start:
            at += 1
        return at

    def _row_end(self, words: list[Word], at: int, columns: Columns | None) -> int:
        """A comma or a line's end ends a row, unless more of its cells follow."""
        while at < len(words):
            if not words[at].separates:
                at += 1
                continue
            after = self._skip(words, at)
            if after == len(words) or self._index.match(self._picker, words, after):
                break
            its_own = columns and (columns.named_at(words, after) or columns.chosen_at(words, after))
            if not (is_number(words[after]) or its_own):
                break
            at = after
        return at

    def _take_row(self, words: list[Word], key: str, start: int) -> int:
        label, columns = self._question.keys[key], self._columns(key)
        if key in self.rows:
            raise Ambiguous(f"{label} has two rows.", self._question.rule)
        end = self._line_end(words, start) if self._headings else self._row_end(words, start, columns)
        self.rows[key] = []
        try:
            # As in "Mars, Ajax sunk".
            on_its_line = end == start < self._line_end(words, start) - 1
            if on_its_line and self._index.match(self._picker, words, end + 1):
                raise Ambiguous("Nothing is said of it. Give each its own row.")
            if self._headings and (self._separator or any(map(is_number, words[start:end]))):
                self.tabled.append(key)
                self.rows[key] = self._under_headings(words[start - 1 : end], columns)
            else:
                self.rows[key] = columns.tidy(words[start:end])
        except Refusal as refusal:
            raise type(refusal)(f"{label}: {refusal.reason}", self._question.rule) from None
        return end

    def _cells(self, words: Sequence[Word], separator: str) -> list[list[Word]]:
        """A line's words by cell. With no separator, each word is a cell."""
        words = [word for word in words if word.kind != "tab" and not (word.separates and separator)]
        cells = [[words[0]]]
        for before, word in pairwise(words):
            gap = self._text[before.end : word.start]
            cells += [[] for _ in range(gap.count(separator) if separator else 1)]
            cells[-1].append(word)
        return cells

    def _take_headings(self, words: list[Word], at: int) -> int:
        """If this is a line of headings over more lines, note them and return where it ends. Otherwise 0."""
        end = self._line_end(words, at + 1)
        line, below = words[at:end], self._skip(words, end)
        self._lines_tried += 1
        if len(line) > MOST_WORDS or self._lines_tried > _MOST_HEADING_LINES or below == len(words):
            return 0
        has_row = any(self._index.match(self._picker, line, each) for each in range(len(line)))
        if has_row or not self._question.keys:
            return 0
        row = self._index.match(self._picker, words, below)
        columns = self._columns(row[0] if row else next(iter(self._question.keys)))
        separator = next((mark for mark in "\t;," if mark in self._text[line[0].start : line[-1].end]), "")
        cells = self._cells(line, separator) if separator else columns.by_name(line)
        headings = [as_typed(self._text, cell).strip('"') for cell in cells[:_MOST_COLUMNS]]
        unknown = [cell for cell, each in zip(cells, headings, strict=False) if not columns.headed(each)]
        # "tack starboard" and "crew 3" are answers.
        answers = any(
            is_number(cell[0]) or (columns.chosen_at(cell, 0) and not cell[3:]) for cell in unknown if cell
        )
        too_few = len(headings) - len(unknown) < (1 if row else 2)
        if answers or too_few or (not separator and unknown not in ([], cells[:1])):
            return 0
        self._headings, self._separator = headings if columns.headed(headings[0]) else headings[1:], separator
        return end

    def _under_headings(self, words: Sequence[Word], columns: Columns) -> list[Word]:
        """A row's cells after their columns' names. `words` start with the last of the row's name."""
        if len(words) > MOST_WORDS:
            raise Ambiguous(UNCLEAR)
        (_, *more), *cells = self._cells(words, self._separator)
        named: list[Word] = []
        if (
            more
            or any(cells[len(self._headings) :])
            or (not self._separator and len(cells) < len(self._headings))
        ):
            raise Ambiguous(UNCLEAR)
        for heading, cell in zip(self._headings, cells, strict=False):
            if all(word.is_filler for word in cell):
                continue
            column = columns.headed(heading) or columns.chosen_in(cell)
            if not column and heading and is_remark(heading):
                continue
            if not column:
                raise Malformed(f"The column {quoted(heading)} is not known. Rename it, or leave it out.")
            if any(word.text == column.name for word in named[::2]):
                raise Ambiguous(f"There are two columns for “{column.prompt}”.")
            figures = [*units_apart(cell)]
            if len(figures) == 2 and is_unit(column, figures[1]):
                cell = figures[:1]
            typed = cell[0].text if len(cell) == 1 else as_typed(self._text, cell)
            named += [name_word(column, cell[0]), Word(typed, "quoted", cell[0].start, cell[-1].end)]
        return named
