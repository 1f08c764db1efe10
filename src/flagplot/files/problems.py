"""What is wrong with a file, and where."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from flagplot.files import limits
from flagplot.kernel.errors import FlagplotError
from flagplot.kernel.words import nearest

# The keys and list positions that lead to a value, as in `Mistake.path`.
KeyPath = tuple[str | int, ...]


class Where(Struct, frozen=True):
    """A place in a file. In a table `line` is the row's number.

    >>> print(Where("chart.csv", 7, "D7"), "|", Where("scenario.toml", 12))
    chart.csv, cell D7 | scenario.toml, line 12
    """

    file: str
    line: int = 0
    cell: str = ""

    def __str__(self) -> str:
        if self.cell:
            return f"{self.file}, cell {self.cell}"
        return f"{self.file}, line {self.line}" if self.line else self.file


Locate = Callable[[KeyPath], Where]


class Problem(Struct, frozen=True):
    """A mistake, or a note of something that was passed over or guessed."""

    where: Where
    text: str
    suggestion: str = ""

    def __str__(self) -> str:
        return f"{self.where}: {self.text} {self.suggestion}".rstrip()


class BadFile(FlagplotError):
    """A scenario, table or setting that cannot be used. The message has a line for each of `problems`."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(problems)
        self.problems = list(problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def refusal(where: Where | str, text: str, suggestion: str = "") -> BadFile:
    """The error for a mistake past which a file cannot be read."""
    return BadFile([Problem(Where(where) if isinstance(where, str) else where, text, suggestion)])


class Unreadable(Exception):
    """A value is wrong. `text` follows the value's name in the message: "is blank"."""

    def __init__(self, text: str, suggestion: str = "") -> None:
        self.text, self.suggestion = text, suggestion


class Invalid:
    """Stands in the data for a value whose mistake has been reported already."""


class Flaw(Problem, frozen=True):
    """A mistake that play can bear: a note when a scenario is loaded, and a failure when it is checked."""


class Findings:
    """Collects mistakes and notes, so that all are reported together."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.notes: list[Problem] = []

    def add(self, where: Where, text: str, suggestion: str = "") -> None:
        self.extend([Problem(where, text, suggestion)])

    def extend(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            if len(self.problems) >= limits.PROBLEMS:
                text = f"Checking stopped after {limits.PROBLEMS} mistakes."
                last = Problem(Where(problem.where.file), text, "Mend these and check again.")
                raise BadFile([*self.in_order(), last])
            if problem not in self.problems:
                self.problems.append(problem)

    def note(self, where: Where, text: str) -> None:
        if len(self.notes) < limits.PROBLEMS:
            self.notes.append(Problem(where, text))

    def raise_any(self) -> None:
        if self.problems:
            raise BadFile(self.in_order())

    def in_order(self) -> list[Problem]:
        files = [problem.where.file for problem in self.problems]
        return sorted(self.problems, key=lambda p: (files.index(p.where.file), p.where.line))


def did_you_mean(word: str, names: Iterable[str]) -> str:
    """As `nearest`, but nothing if no name is close."""
    advice = nearest(word, names)
    return advice if advice.startswith("Did") else ""
