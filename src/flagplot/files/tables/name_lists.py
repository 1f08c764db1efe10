"""Reads players from a list with no header: typed with commas, or one to a line."""

import re

from msgspec.structs import replace

from flagplot.files.problems import Findings, Where, refusal
from flagplot.files.tables.roster_words import Player, Roster, has_title_word, is_title, rank_of
from flagplot.files.text import clean, fold, split_list
from flagplot.kernel.words import quoted

NO_PLAYER = re.compile(
    r'# .*|"?sep=."?|totals?\b[ :,;\t]*\d*|\d+ players|[-=_*~|:?.,;\s]*|tb[acd]|n/a|vacant|sent from my .*',
    re.IGNORECASE,
)
_SUFFIX = re.compile(r"jr|jnr|sr|snr|ii|iii|iv|2nd|3rd|esq|rn|usn|phd|md|obe|mbe|retd?")
_CONTACT = re.compile(
    r"<[^<>@]{1,99}@[^<>]{1,99}>"
    r"|(?<=\w)[ :–—-]{1,3}\(?(?:[\w.+-]{1,64}@[\w.-]{1,99}|\+?\d[\d ()-]{8,20}\d)\)?(?=$|[,;\t])"
)
_ADDRESS_OR_PHONE = re.compile(r"[\w.+-]+@[\w-]+\.[\w.-]+|\+?\(?\d[\d ().-]{5,}\d")
_NUMBERING = re.compile(r"[\d ()+.-]+")
_BULLET = re.compile(r"\s*(?:[-*•]|\d{1,3}[.)])\s+")
# These could start a name, so they are bullets only if most lines have them.
_LIKELY_BULLET = re.compile(
    r"\s*(?:\(?\d{1,3}(?:[.):]\s*| [-–] |\s+)|[a-z]\)\s+|o\t"
    r"|[-–—*•·◦▪>@☐☑✓✔\uf0a7\uf0b7]\s*)(?=[^\W\d]|[\"“])"
)
_NOTE = re.compile(r"(.+?)(?: ?[(\[]([^()\[\]]{1,40})[)\]]| [–—-] (.{1,40}))")
_IN_QUOTES = re.compile(r"[“‘']([^“”‘]+)[”’']")
_GREETING = re.compile(r"(hi|hello|dear)\b.{0,30}", re.IGNORECASE)
_SIGN_OFF = re.compile(r"((many )?thanks|cheers|(\w+ )?regards|best wishes)([,.!].*)?", re.IGNORECASE)
_LONGEST_LINE = 500


def split_names(line: str) -> list[str]:
    """The names on one line. A suffix stays with its name, and a mail address is left out.

    >>> split_names("Ann <ann@example.org>, Cy Smith, Jr., Di and Ed")
    ['Ann', 'Cy Smith, Jr.', 'Di', 'Ed']
    """
    # Outlook copies its recipients as "Smith, Ann <ann@example.org>; Jones, Bob <bob@example.org>".
    parts = [part.strip() for part in line.split(";") if part.strip()]
    if parts[1:] and all(re.fullmatch(r'[^"<>]+<[^<>]+>', part) for part in parts):
        return [clean(_CONTACT.sub("", part)) for part in parts]
    names: list[str] = []
    for item in split_list(_CONTACT.sub("", line).replace("\uff0c", ",")):
        note = _NOTE.fullmatch(item[:_LONGEST_LINE])
        if names and _SUFFIX.fullmatch(fold(note[1] if note else item)):
            names[-1] += f", {item}"
        else:
            names.append(item)
    if names[1:] and "," in line and '"' not in line:
        names[-1:] = names[-1].removeprefix("and ").split(" and ")
    return _without(_ADDRESS_OR_PHONE, names)


def _without(unwanted: re.Pattern[str], cells: list[str]) -> list[str]:
    """The cells that a pattern does not match or, if it matches them all, all that are not blank."""
    return [cell for cell in cells if cell and not unwanted.fullmatch(cell)] or [*filter(None, cells)]


def listed_players(text: str, file: str, wanted: Roster, findings: Findings) -> list[Player]:
    """Every side's players. A line such as "British:" or "Captains:" heads those below it."""
    lines = _lines(text, file, wanted, findings)
    players: list[Player] = []
    side: str | None = None
    rank = ""
    for number, line in lines:
        where = Where(file, number if lines[1:] else 0)
        label, colon, rest = line.strip('",;\t').partition(":")
        # "French" alone is a surname, unless the list has begun with a side.
        plainly = side is not None or not players or " " in line or fold(line) in map(fold, wanted.sides)
        heads = wanted.side_of(line) and lines[1:] and plainly
        labelled = wanted.side_of(label) or rank_of(label) is not None or is_title(label) or label == "To"
        own_rank = rank
        if heads or (colon and (labelled or not rest.strip())):
            line = line.partition(":")[2]
            if (named := rank_of(label)) is not None:
                own_rank, rank = named, rank if rest.strip() else named
            elif wanted.side_of(label) or not (is_title(label) or label == "To"):
                side, rank, own_rank = label, "", ""
        found = _on_a_line(line, Player("", where, side, own_rank), wanted, alone=not lines[1:])
        if found[1:] and lines[1:] and not (colon and labelled):
            text = f"There is more than one name or column in {quoted(', '.join(split_names(line)))}."
            advice = (
                'Give one to a line, in double quotes if it has a comma, or put the heading "Name" over them.'
            )
            raise refusal(file, text, advice)
        players += found
    return _sides_from_last_words(players, wanted)


def _on_a_line(line: str, like: Player, wanted: Roster, alone: bool) -> list[Player]:
    """A line's players, each with any side or rank that is noted after the name."""
    parts = line.split(";")
    if parts[1:] and all(len(split_names(part)) == 2 and "," in part for part in parts) and "<" not in line:
        text = f"{quoted(line)} could be surnames and first names, or separate players."
        raise refusal(like.where, text, 'Put double quotes round each player, as in "Smith, Ann".')
    names = split_names(line) if alone and "\t" not in line else _without(_NUMBERING, split_names(line))
    if alone and '"' not in line:
        names = re.split(" and | & | / ", names[0]) if len(names) == 1 else names
    if names and '"' not in line and re.search(r"(^| )\w{3,}\.$", names[-1]) and "," not in names[-1]:
        names[-1] = names[-1].removesuffix(".")
    # In a longer list, "French" is somebody's surname.
    notes = names[1:] if len(names) == 2 or not alone else []
    in_columns = not alone or "\t" in line or fold(line).endswith(tuple(map(fold, wanted.sides)))
    if notes and in_columns and all(_noted(like, note, wanted) for note in notes):
        for note in notes:
            like = _noted(like, note, wanted) or like
        names = names[:1]
    return [without_notes(replace(like, name=name), wanted) for name in names]


def without_notes(player: Player, wanted: Roster) -> Player:
    """The player with a side or a rank taken out of the name, as in "Admiral: Ann" and "Di (French)"."""
    while len(player.name) < _LONGEST_LINE and (note := _NOTE.fullmatch(player.name)):
        if not (noted := _noted(player, note[2] or note[3], wanted)):
            break
        player = replace(noted, name=note[1])
    label, colon, rest = player.name.partition(":")
    if colon and rest.strip() and (rank := rank_of(label)) is not None:
        player = replace(player, name=rest.strip(), rank=rank)
    quotation = _IN_QUOTES.fullmatch(player.name)
    return replace(player, name=quotation[1]) if quotation else player


def _noted(player: Player, note: str, wanted: Roster) -> Player | None:
    """The player with the side or the rank that a note gives, if it gives one."""
    if (rank := rank_of(note)) is not None:
        return replace(player, rank=rank)
    return replace(player, side=note) if wanted.side_of(note) else None


def _sides_from_last_words(players: list[Player], wanted: Roster) -> list[Player]:
    """A table that has lost its tabs, as "Ann British" above "Di French"."""
    parted = [player.name.rpartition(" ") for player in players]
    sides = {wanted.side_of(last) if first else "" for first, _, last in parted}
    if len(sides) < 2 or "" in sides:
        return players
    return [
        replace(each, name=name, side=side) for each, (name, _, side) in zip(players, parted, strict=True)
    ]


def _lines(text: str, file: str, wanted: Roster, findings: Findings) -> list[tuple[int, str]]:
    """The numbered lines that may have names, without their bullets and with no title."""
    # A spreadsheet's cell may have a line break inside its quotes.
    typed = re.sub(r'^"([^"\n]++)\n([^"\n]++)"$', r'"\1 \2"', text, flags=re.MULTILINE).splitlines()
    if not typed[1:]:
        return [(1, line) for line in typed]
    lines = [(n, line.strip()) for n, line in enumerate(typed, 1) if not NO_PLAYER.fullmatch(line.strip())]
    lines = lines[1:] if lines[1:] and _GREETING.fullmatch(lines[0][1]) else lines
    lines = lines[: next((at for at, (_, line) in enumerate(lines) if _SIGN_OFF.fullmatch(line)), None)]
    likely = sum(bool(_LIKELY_BULLET.match(line)) for _, line in lines) > max(1, len(lines) / 2)
    bullets = [_BULLET.match(line) or (_LIKELY_BULLET.match(line) if likely else None) for _, line in lines]
    lines = [
        (n, line[mark.end() :] if mark else line) for (n, line), mark in zip(lines, bullets, strict=True)
    ]
    if not lines[1:] or bullets[0] or ":" in lines[0][1] or wanted.side_of(lines[0][1]):
        return lines
    (number, first), others = lines[0], [line for _, line in lines[1:]]
    where, below = Where(file, number), typed[number].strip(',;" \t')
    if first.startswith('"') or _has_note(first, wanted):
        return lines
    if is_title(first) or re.fullmatch("[-=_*]{3,}", below) or re.fullmatch(r"\*\*.+\*\*", first):
        findings.note(where, f"{quoted(first)} is taken for a title, and is not used.")
        return lines[1:]
    apart = not below and lines[2:] and lines[2][0] == lines[1][0] + 1
    if _looks_like_a_title(first, others, bool(apart)) or (others[1:] and all(bullets[1:])):
        advice = "If it is a title, delete it or end it with a colon. If not, put it in double quotes."
        raise refusal(where, f"{quoted(first.strip(',;'))} could be a title or a player.", advice)
    if apart:
        findings.note(where, f"{quoted(first)} is taken for a player. If it is a title, delete it.")
    return lines


def _has_note(line: str, wanted: Roster) -> bool:
    note = _NOTE.fullmatch(line[:_LONGEST_LINE])
    return bool(note and _noted(Player("", Where("")), note[2] or note[3], wanted))


def _looks_like_a_title(first: str, others: list[str], apart: bool) -> bool:
    """Whether the first line differs from the rest as a title would."""
    if others[1:] and "@" not in first and all("@" in line for line in others):
        return True
    first, *others = (next(iter(split_names(line)), "") for line in (first, *others[:50]))
    if has_title_word(first) and not any(map(has_title_word, others)):
        return True
    if others[1:] and len(first) > 4 and first.isupper() and not any(map(str.isupper, others)):
        return True
    return apart and len(first.split()) > max(len(line.split()) for line in others)
