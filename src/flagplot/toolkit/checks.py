"""The mistakes that every system looks for in a scenario."""

from collections.abc import Callable, Collection, Iterable, Iterator

from flagplot.kernel import KeyPath, Mistake, nearest, slug


def column(table: KeyPath, field: str, values: Iterable[str]) -> list[tuple[KeyPath, str]]:
    """One field's values down a table, each with its path.

    >>> column(("map", "ports"), "name", ["Kiel"])
    [(('map', 'ports', 0, 'name'), 'Kiel')]
    """
    return [((*table, row, field), value) for row, value in enumerate(values)]


def repeats(
    named: Iterable[tuple[KeyPath, str]], among: str, *, alike: Callable[[str], str] = slug, advice: str = ""
) -> Iterator[Mistake]:
    """Names that an order could not tell apart, or could not spell at all.

    >>> [each.text for each in repeats(column((), "name", ["Cádiz", "cadiz", "?"]), "ports")]
    ['“cadiz” is used twice among the ports.', '“?” needs a letter or a digit in it.']
    """
    seen = set()
    for path, name in named:
        if not alike(name):
            yield Mistake(path, f"“{name}” needs a letter or a digit in it.")
        elif alike(name) in seen:
            yield Mistake(path, f"“{name}” is used twice among the {among}. {advice}".rstrip())
        seen.add(alike(name))


def unknown(
    path: KeyPath, what: str, name: str, known: Collection[str], *, alike: Callable[[str], str] = str
) -> Iterator[Mistake]:
    """A name that refers to nothing.

    >>> next(unknown((), "port", "Keil", ["Kiel", "Narvik"])).text
    'There is no port called “Keil”. Did you mean Kiel?'
    """
    if name not in known and alike(name) not in map(alike, known):
        yield Mistake(path, f"There is no {what} called “{name}”. {nearest(name, filter(None, known))}")


def too_many(path: KeyPath, count: int, most: int, what: str) -> Iterator[Mistake]:
    if count > most:
        yield Mistake(path, f"That is {count:,} {what}, and the limit is {most:,}.")
