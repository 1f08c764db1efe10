"""Reads a side's players from a table with a column of names, or from a plain list."""

from collections.abc import Collection, Sequence

from flagplot.files import limits
from flagplot.files.problems import Findings, Where, refusal
from flagplot.files.tables import roster_words as words
from flagplot.files.tables.headers import Header, TableFile, TextRow
from flagplot.files.tables.name_lists import NO_PLAYER, listed_players, split_names, without_notes
from flagplot.files.tables.roster_words import Player, Roster, rank_of
from flagplot.files.tables.worksheet import too_big
from flagplot.files.text import fold, join_list
from flagplot.kernel.words import listed, quoted

_YES, _NO = ("yes", "y", "x", "true", "1", "✓", "✔"), ("no", "n", "false", "0", "-", "")
_HEADINGS = (*words.NAME, *words.FIRST_NAME, *words.SURNAME)
_FURTHER = (*words.SIDE, *words.ROLE, *words.PLAYING, *words.OTHER, "admiral")


def read_roster(file: TableFile, wanted: Roster) -> list[str]:
    """The names under a heading such as "Name" or, with no heading, all that the file holds."""
    if header := _header(file, wanted):
        players = _players_under(file, header, wanted)
    else:
        players = listed_players(_as_text(file), file.name, wanted, file.findings)
    if not (names := own_names(players, wanted, file.findings)):
        raise refusal(file.name, "No player's name was found.", 'Put them under the heading "Name".')
    return names


def is_roster(file: TableFile, anyone: Roster, table_columns: Collection[str]) -> bool:
    """Whether a file of unknown kind lists players. `table_columns` are the likeliest table's in it."""
    if header := _header(file, anyone):
        return {*map(fold, table_columns)} <= {*map(fold, (*_HEADINGS, *_FURTHER, *header.columns))}
    lines = (line for line in _as_text(file).splitlines() if not NO_PLAYER.fullmatch(line))
    rows = [[each for each in split_names(line) if not _is_note(each, anyone)] for line in lines]
    short = all(len(name.split()) <= 6 for row in rows for name in row)
    one_line = len(rows) == 1 and not table_columns and all(name[:1].isupper() for name in rows[0])
    return any(rows) and short and (one_line or all(len(row) <= 1 for row in rows))


def _is_note(cell: str, anyone: Roster) -> bool:
    return cell.rstrip(".").isdigit() or bool(anyone.side_of(cell) or rank_of(cell))


def _as_text(file: TableFile) -> str:
    if file.text.count("\n") > limits.ROWS:
        raise too_big(Where(file.name))
    rows = (line.cells for sheet in file.sheets if not sheet.hidden for line in sheet.lines)
    return file.text or "\n".join(join_list(filter(None, cells)).replace("\n", " ") for cells in rows)


def _header(file: TableFile, wanted: Roster) -> Header | None:
    """A row with a heading such as "Name", or else one whose headings are all sides."""
    for header in file.headers([*_HEADINGS, *_FURTHER]):
        # "Captain" in a later row, or beside a name, is somebody's rank.
        alone = header.columns.keys() == {"captain"} and (header.index or header.columns["captain"])
        if header.columns.keys() & _HEADINGS and not alone:
            return header
    found = file.headers([each for side, others in wanted.sides.items() for each in (side, *others)])
    sides = {wanted.side_of(column) for header in found[:1] for column in header.columns}
    return found[0] if len(sides) > 1 else None


def _players_under(file: TableFile, header: Header, wanted: Roster) -> list[Player]:
    def first_of(headings: Sequence[str]) -> list[str]:
        return [heading for heading in headings if heading in header.columns][:1]

    if by_side := sorted(filter(wanted.side_of, header.columns), key=header.columns.__getitem__):
        rows = file.read(by_side, (), wanted.name).rows
        cells = ((row.cells[column], row.where, column) for column in by_side for row in rows)
        return [Player(*cell) for cell in cells if not NO_PLAYER.fullmatch(cell[0])]
    parts = (first_of(words.FIRST_NAME) or first_of(words.NAME)) + first_of(words.SURNAME)
    side = first_of(words.SIDE) or _side_by_its_cells(header, wanted)
    role, playing, admiral = first_of(words.ROLE), first_of(words.PLAYING), first_of(["admiral"])
    rival = [each for each in ("name", "captain") if each in header.columns and each not in parts]
    rows = file.read([*parts, *side, *role, *playing, *admiral, *rival], parts[:1], wanted.name).rows
    if len(header.line.cells) == 1:
        # One column may have headings among its names, as a plain list has.
        cells_at = {row.line.line: join_list([row.cells[parts[0]].replace("\n", " ")]) for row in rows}
        lines = (cells_at.get(number, "") for number in range(2, max(cells_at, default=0) + 1))
        return listed_players("\n".join(["Players:", *lines]), file.name, wanted, file.findings)
    if "captain" in rival and any(fold(row.cells["captain"]) not in (*_YES, *_NO) for row in rows):
        text = f"The players could be under “{parts[0].title()}” or under “Captain”."
        raise refusal(file.name, text, "Head their column “Player”.")
    players: list[Player] = []
    for row in rows:
        name = " ".join(word for part in parts for word in row.cells[part].split())
        rank = rank_of(_cell(row, role)) or ""
        where, said = (row.places[side[0]], _cell(row, side)) if side else (row.where, None)
        if fold(leader := _cell(row, admiral)) in (*_YES, fold(name)) and leader:
            rank = "admiral"
        elif fold(leader) not in _NO and all(leader != player.name for player in players):
            players.append(Player(leader, where, said, "admiral"))
        if _cell(row, playing) and fold(_cell(row, playing)) in _NO:
            rank = words.NOT_PLAYING[-1]
        if not NO_PLAYER.fullmatch(name):
            players.append(without_notes(Player(name, where, said, rank), wanted))
    return players


def _cell(row: TextRow, column: list[str]) -> str:
    return row.cells[column[0]] if column else ""


def _side_by_its_cells(header: Header, wanted: Roster) -> list[str]:
    """The heading, whatever it is, of a column that names one of the sides."""
    for line in header.sheet.lines[header.index + 1 :]:
        for heading, cell in zip(header.line.cells, line.cells, strict=False):
            if heading and fold(heading) not in map(fold, _HEADINGS) and wanted.side_of(cell):
                return [heading]
    return []


def own_names(players: list[Player], wanted: Roster, findings: Findings) -> list[str]:
    """The wanted side's players, with its leader first. Nobody is left out for a side that is not known."""
    playing = []
    for player in players:
        if {player.rank, rank_of(player.side or "")}.isdisjoint(words.NOT_PLAYING):
            playing.append(player)
        else:
            findings.note(player.where, f"{quoted(player.name)} is not playing, and is left out.")
    written = list(dict.fromkeys(player.side for player in playing))
    sides = {each: wanted.side_of(each or "") for each in written}
    if wanted.name in wanted.sides and (
        any(sides.values()) or len({fold(each) for each in written if each}) > 1
    ):
        if wanted.name not in sides.values():
            named = listed(quoted(each) for each in written[:6] if each)
            text = f"The roster has the sides {named}, and none is “{wanted.name}”."
            raise refusal(playing[0].where.file, text, "Give each side's names by themselves.")
        for player in playing:
            if not sides[player.side]:
                text = f"It is not clear which side {quoted(player.side or player.name)} is."
                advice = f"Write {listed(wanted.sides, 'or')}."
                findings.add(player.where, "The side is blank." if player.side == "" else text, advice)
        playing = [player for player in playing if sides[player.side] == wanted.name]
    return [player.name for player in sorted(playing, key=lambda player: not wanted.leads(player.rank))]
