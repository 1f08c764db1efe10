"""Reads a list of players: typed with commas, one to a line, or as a table with a column of names."""

import re
from collections.abc import Collection

from msgspec import Struct

from flagplot.files import limits
from flagplot.files.problems import Findings, Where, refusal
from flagplot.files.tables.headers import Header, TableFile, TextRow
from flagplot.files.tables.worksheet import too_big
from flagplot.files.text import fold, split_list
from flagplot.kernel.words import close_names, listed, quoted

_NAME = (
    *("name", "names", "full name", "your name", "player", "players", "player name"),
    *("captain", "captains", "member", "nom", "nombre", "joueur", "jugador", "spieler"),
)
_FIRST_NAME = ("first name", "forename", "given name", "first")
_SURNAME = ("surname", "last name", "family name", "last")
_SIDE = ("side", "fleet", "team", "nation")
_ROLE = ("role", "rank")
_OTHER = ("email", "email address", "mail", "phone", "mobile", "notes", "club", "no", "#")
_SUFFIX = re.compile(r"jr|jnr|sr|snr|ii|iii|iv|esq|rn|usn|phd|md|obe|mbe|retd?")
_CONTACT = re.compile(
    r"<[^<>@]{1,99}@[^<>]{1,99}>"
    r"|(?<=\w)[ :–—-]{1,3}\(?(?:[\w.+-]{1,64}@[\w.-]{1,99}|\+?\d[\d ()-]{8,20}\d)\)?(?=$|[,;\t])"
)
# As in "Admiral: Ann", "Ann (admiral)" and "Ann - captain".
_RANK = re.compile(r"^(admiral|captain)s? ?: *|(?: ?\(| [–—-] )(admiral|captain)\)?$", re.IGNORECASE)
_NO_PLAYER = re.compile(r'# .*|"?sep=."?|totals?\b[ :,;\t]*\d*', re.IGNORECASE)
_ADDRESS_OR_PHONE = re.compile(r"[\w.+-]+@[\w-]+\.[\w.-]+|\+?\(?\d[\d ().-]{5,}\d")
_NUMBERING = re.compile(r"[\d ()+.-]+")
_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,3}[.)])\s+")


class Roster(Struct, frozen=True):
    """The list that is wanted: its setting's name and description, and the names of the other lists."""

    name: str = "players"
    description: str = ""
    others: Collection[str] = ()


def split_names(line: str) -> list[str]:
    """The names on one line. A suffix stays with its name, and a mail address is left out.

    >>> split_names("Ann <ann@example.org>, Cy Smith, Jr., Di and Ed")
    ['Ann', 'Cy Smith, Jr.', 'Di', 'Ed']
    """
    items = split_list(_CONTACT.sub("", line))
    names: list[str] = []
    for item in items:
        if names and _SUFFIX.fullmatch(fold(_RANK.sub("", item))):
            names[-1] += f", {item}"
        else:
            names.append(item)
    if names[1:] and "," in line and '"' not in line:
        names[-1:] = names[-1].removeprefix("and ").split(" and ")
    return _without(_ADDRESS_OR_PHONE, names)


def in_order(names: list[str], wanted: Roster) -> list[str]:
    """The names without a rank noted beside them. The description says who leads, as in "admiral first"."""
    ranks = {name: found[1] or found[2] for name in names if (found := _RANK.search(name))}
    names = sorted(names, key=lambda name: not _leads(ranks.get(name, ""), wanted))
    return [_RANK.sub("", name) or name for name in names]


def _leads(rank: str, wanted: Roster) -> bool:
    return bool(rank) and f" {rank} first".lower() in wanted.description


def _without(unwanted: re.Pattern[str], cells: list[str]) -> list[str]:
    """The cells that a pattern does not match or, if it matches them all, all that are not blank."""
    return [cell for cell in cells if cell and not unwanted.fullmatch(cell)] or [*filter(None, cells)]


def read_roster(file: TableFile, wanted: Roster) -> list[str]:
    """The names under a heading such as "Name" or, with no heading, all that the file holds."""
    header = _header(file, wanted)
    names = _names_under(file, header, wanted) if header else _headless_names(file)
    if not names:
        raise refusal(file.name, "No player's name was found.", 'Put them under the heading "Name".')
    return in_order(_own_part(file, names, wanted), wanted)


def _headless_names(file: TableFile) -> list[str]:
    rows = _headless_rows(file)
    if rows[1:] and (crowded := next((row for row in rows if row[1:] and not _RANK.match(row[0])), None)):
        text = f"There is more than one name or column in {quoted(', '.join(crowded))}."
        advice = (
            'Give one to a line, in double quotes if it has a comma, or put the heading "Name" over them.'
        )
        raise refusal(file.name, text, advice)
    if rows[2:] and re.match(r'.+\n[",; ]*\n.+\n.', file.text) and not rows[0][0].endswith(":"):
        text = f"{quoted(rows[0][0])} is taken for a player. If it is a title, delete it."
        file.findings.note(Where(file.name, 1), text)
    return [name for row in rows for name in row]


def is_roster(file: TableFile) -> bool:
    """Whether a file of unknown kind has only a roster's headings, or is one column of short names."""
    if header := _header(file, Roster()):
        known = {fold(name) for name in (*_NAME, *_FIRST_NAME, *_SURNAME, *_SIDE, *_ROLE, *_OTHER, "")}
        return all(fold(cell) in known for cell in header.line.cells)
    rows = _headless_rows(file)
    return bool(rows) and all(len(row) == 1 and len(row[0].split()) <= 5 for row in rows)


def _headless_rows(file: TableFile) -> list[list[str]]:
    if file.text.count("\n") > limits.ROWS:
        raise too_big(Where(file.name))
    if file.text:
        # A spreadsheet's cell may have a line break inside its quotes.
        text = re.sub(r'^"([^"\n]++)\n([^"\n]++)"$', r'"\1 \2"', file.text, flags=re.MULTILINE)
        lines = (line for line in text.splitlines() if not _NO_PLAYER.fullmatch(line))
        rows = [split_names(_BULLET.sub("", line)) for line in lines]
    else:
        rows = [
            _without(_ADDRESS_OR_PHONE, line.cells)
            for sheet in file.sheets
            if not sheet.hidden
            for line in sheet.lines
        ]
    return [_without(_NUMBERING, row) for row in rows if row]


def _header(file: TableFile, wanted: Roster) -> Header | None:
    """A row with a heading such as "Name", or else one whose headings are all lists' names."""
    headings = [*_NAME, *_FIRST_NAME, *_SURNAME]
    for header in file.headers([*headings, *_SIDE, *_ROLE, *_OTHER]):
        # "Captain" in a later row is somebody's rank.
        if header.columns.keys() & headings and (header.columns.keys() != {"captain"} or not header.index):
            return header
    lists = [wanted.name, *wanted.others]
    found = file.headers(lists)
    return found[0] if found and wanted.name in found[0].columns and len(found[0].columns) > 1 else None


def _names_under(file: TableFile, header: Header, wanted: Roster) -> list[str]:
    def first_of(headings: tuple[str, ...]) -> list[str]:
        return [heading for heading in headings if heading in header.columns][:1]

    parts = first_of((wanted.name,)) or first_of(_FIRST_NAME) or first_of(_NAME)
    parts += first_of(_SURNAME)
    side, role = first_of(_SIDE) or _side_by_its_cells(header, wanted), first_of(_ROLE)
    rows = file.read([*parts, *side, *role], parts[:1], wanted.name).rows
    rows = [row for row in rows if any(row.cells[part] for part in parts)]
    if side and wanted.others:
        rows = _own_side(rows, side[0], wanted, file.findings)
    if role:
        rows.sort(key=lambda row: not _leads(row.cells[role[0]], wanted))
    names = (" ".join(word for part in parts for word in row.cells[part].split()) for row in rows)
    return [name for name in names if not _NO_PLAYER.fullmatch(name)]


def _side_by_its_cells(header: Header, wanted: Roster) -> list[str]:
    """The heading, whatever it is, of a column that names one of the lists."""
    lists = {fold(name) for name in (wanted.name, *wanted.others)}
    for line in header.sheet.lines[header.index + 1 :]:
        for heading, cell in zip(header.line.cells, line.cells, strict=False):
            if heading and fold(cell) in lists and len(header.line.cells) > 1:
                return [heading]
    return []


def _own_side(rows: list[TextRow], column: str, wanted: Roster, findings: Findings) -> list[TextRow]:
    """The rows whose side is the wanted list's or, if none is, those that are not another list's."""
    sides = list(dict.fromkeys(row.cells[column] for row in rows))
    named = {fold(side) for side in sides if side}
    if len(named) < 2 and named.isdisjoint(map(fold, wanted.others)):
        return rows
    own = [row for row in rows if fold(row.cells[column]) == fold(wanted.name)]
    rest = [row for row in rows if fold(row.cells[column]) not in map(fold, wanted.others)]
    for row in rest:
        side = row.cells[column]
        if not side or (row not in own and close_names(side, [wanted.name]) and own):
            text = f"It is not clear which side {quoted(side)} is." if side else "The side is blank."
            findings.add(row.places[column], text, f"Write {listed([wanted.name, *wanted.others], 'or')}.")
    if not own and len(rest) in (0, len(rows)):
        text = f"The roster has the sides {listed(map(quoted, sides[:6]))}, and none is “{wanted.name}”."
        raise refusal(rows[0].where.file, text, "Give each side's names by themselves.")
    return own or rest


def _own_part(file: TableFile, names: list[str], wanted: Roster) -> list[str]:
    """In one column with headings, such as "British:" and "French:", the names that are the wanted list's."""
    own, others = fold(wanted.name), {fold(name) for name in wanted.others}
    parts: dict[str, list[str]] = {}
    heading = rank = ""
    for name in names:
        if _RANK.fullmatch(name):
            rank = f"{name} "
        elif fold(name) in (own, *others) or name.endswith(":"):
            heading, rank = fold(name), ""
        else:
            parts.setdefault(heading, []).append(rank + name)
    rest = [part for heading, part in parts.items() if heading not in others]
    if own not in parts and len(parts) > 1 and len(rest) == len(parts):
        text = f"The roster has several lists, and none is headed “{wanted.name}”."
        raise refusal(file.name, text, "Give each side's names by themselves.")
    return parts.get(own) or [name for part in rest for name in part]
