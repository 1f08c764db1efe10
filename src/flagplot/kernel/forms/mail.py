"""Finds the orders in a mail or a chat message, among its headers, its marks and its quoted history."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

from flagplot.kernel.errors import Ambiguous
from flagplot.kernel.forms.courtesies import (
    LONGEST_COURTESY,
    Form,
    Message,
    is_courtesy,
    matches,
    without_courtesies,
)
from flagplot.kernel.words import listed, quoted

_MOST_HEADERS = 16
# Each line with a doubtful mark is put to the form, which is slow.
_MOST_MARKED_LINES = 5000
_QUOTE_MARKS = re.compile(r"[\s>\ufeff\u200b]*")
# Some mailers quote with a bar. A table's row has further bars.
_QUOTE_BARS = re.compile(r"[\s|>]*+(?!.*\|)")
_STRUCK_OUT = re.compile(r"(~~?)[^~\s][^~]*+\1")
_CHAT_STAMP = re.compile(
    r"(?:\[[^\]]{0,20}\d:\d\d[^\]]{0,20}\]|[\d/.]{6,10},? \d\d?:\d\d(?:\s?[apAP][mM])? -) ([^:]{1,40}): "
)
_RULED_LINE = re.compile(r"[-_=*~—]{3,}|```\w*|[-:| +]*---[-:| +]*")
_EMPHASIS = re.compile(r"((?:[-*•] +)?)([*_`]{1,3})([^*`\n]++)\2")
_IN_QUOTES = re.compile(r"[\"“‘']([^\"“”‘]+)[\"”’']\.?")
_LIST_MARK = re.compile(
    r"(?:[-*] )?\[[ xX]?\] *|\(?(?:[a-z]|[ivx]{2,4})[.)]\s+|o\t\s*|@\w+,? +"
    r"|[(#]?[0-9]{1,3}(?:[.):]\s*| [-–] |\t\s*)|#[0-9]{1,3} +|[-*•](?=[a-zA-Z])"
)
_HEADER = re.compile(r"\*?([^\W\d][\w .-]{0,20}?)\*?\s?:(?!//)")
_SENDER = re.compile(r"from|de|von|van|da|från|fra|od|lähettäjä|от", re.IGNORECASE)
_SUBJECT_OR_DATE = re.compile(
    r"sent|date|subject|objet|envoyé|betreff|gesendet|datum|asunto|enviado( el)?|fecha|onderwerp|verzonden"
    r"|oggetto|inviato|assunto|ämne|skickat|emne|sendt|temat|aihe|тема",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"\w@\w[\w-]*\.\w")
_TIME = re.compile(r"\d[:.h]\d\d\b|\b20\d\d")
_WROTE = re.compile(
    r"\b(wrote|a écrit|schrieb|escribió|ha scritto|schreef|escreveu|skrev|napisał|kirjoitti)\b", re.IGNORECASE
)
_EARLIER_MAIL = re.compile(
    r"-+ ?(original|forwarded) message ?-+|begin forwarded message:|.{1,80} wrote:"
    r"|-{4,}.*\b(wrote|\w*(message|nachricht|bericht|mensaje|mensagem|messaggio|meddelande))\b.*-{4,}",
    re.IGNORECASE,
)


def order_lines(text: str, form: Form) -> Message:
    """The lines of a message that its writer meant as orders.

    Quoted or forwarded text is read only if the message has nothing of its own.
    """
    # Two blank lines say no more than one.
    lines = [_unquote(line) for line in re.sub(r"\n{3,}", "\n\n", _body(text)).splitlines()]
    _remove_chat_stamps(lines)
    _rejoin_quoted(lines)
    levels: dict[tuple[int, int], list[str]] = {}
    for level, line in _by_level(lines, form):
        levels.setdefault(level, []).append(line)
    for level in sorted(levels):
        marked = levels[level]
        first = _unnumbered(marked[:_MOST_MARKED_LINES], form)
        marked[:_MOST_MARKED_LINES] = (_unmarked(line, form) for line in first)
        if (message := without_courtesies(marked, form)).lines:
            return message
    return Message([])


def _body(text: str) -> str:
    """The plain text of a mail that is given as its source, as in an .eml file."""
    head = re.split(r"\n\r?\n", text, maxsplit=1)[0]
    if not re.match(r"[\w-]+: ", head) or not re.search(r"(?im)^content-(type|transfer-encoding):", head):
        return text
    from email import message_from_bytes

    try:
        parts = message_from_bytes(text.encode(errors="replace")).walk()
        part = next(each for each in parts if each.get_content_type() == "text/plain")
        body = part.get_payload(decode=True)
        assert isinstance(body, bytes)
        encoded = str(part["content-transfer-encoding"]).lower() in ("quoted-printable", "base64")
        return body.decode(part.get_content_charset("utf-8") if encoded else "utf-8")
    except (StopIteration, LookupError, ValueError, RecursionError):
        raise Ambiguous("That mail has no plain text that can be read. Copy the orders out of it.") from None


def _unquote(line: str) -> tuple[int, str]:
    """How deeply a line is quoted, and its text. A table's bars become tabs."""
    if line[:1].isalnum():
        return 0, line.rstrip()
    margin = max((found[0] for each in (_QUOTE_MARKS, _QUOTE_BARS) if (found := each.match(line))), key=len)
    text = line[len(margin) :].rstrip()
    if matches(_RULED_LINE, text) or _STRUCK_OUT.fullmatch(text):
        text = ""
    elif text.startswith("|") and text.endswith("|"):
        text = "\t".join(cell.strip() for cell in text[1:-1].split("|")).strip()
    return margin.count(">") + margin.count("|"), text


def _remove_chat_stamps(lines: list[tuple[int, str]]) -> None:
    speakers = {}
    for at, (depth, line) in enumerate(lines):
        if stamp := _CHAT_STAMP.match(line):
            speakers[stamp[1]] = True
            lines[at] = depth, line[stamp.end() :]
    if len(speakers) > 1:
        raise Ambiguous(f"That has messages from {listed([*speakers][:5])}. Give one player’s at a time.")


def _unnumbered(lines: list[str], form: Form) -> list[str]:
    """A numbered list with bullets instead, lest a number on a line to itself join the order above."""
    count, filled = 1, [at for at, line in enumerate(lines) if line]
    for at, below in pairwise([*filled, *filled[-1:]]):
        # A later number with only a space after it could be a quantity.
        number = re.match(rf"[(#]?{count}(?:[.):\t]\s*|\s{{{min(count, 2)},}}|$)", lines[at])
        rest = lines[at][number.end() :] if number else ""
        if number and (rest or below > at) and form.begins_order(rest or lines[below]):
            count += 1
            if rest:
                lines[at] = f"- {rest}"
            else:
                lines[at], lines[below] = "", f"- {lines[below]}"
        elif count == 1 and form.begins_order(lines[at]):
            break
    return lines


def _unmarked(line: str, form: Form) -> str:
    """A line without a chat's emphasis and, if it is an order, without quotation marks or an odd bullet."""
    if emphasis := _EMPHASIS.fullmatch(line):
        line = emphasis[1] + emphasis[3]
    if (quotation := _IN_QUOTES.fullmatch(line)) and form.holds_order(quotation[1]):
        return line if form.begins_order(line) else quotation[1]
    if (mark := _LIST_MARK.match(line)) and form.begins_order(line[mark.end() :]):
        return f"- {line[mark.end() :]}"
    return line


def _rejoin_quoted(lines: list[tuple[int, str]]) -> None:
    """A mailer may wrap a quoted line and leave its end unquoted, which then looks like a reply."""
    last_line_at = {depth: at for at, (depth, line) in enumerate(lines) if line}
    for at in range(1, len(lines)):
        (quoted_depth, above), (depth, line) = lines[at - 1], lines[at]
        if depth >= quoted_depth or not above or not line or any(map(_is_no_order, (above, line))):
            continue
        unfinished = above.endswith((",", ";"))
        start = at - 1
        while unfinished and start and lines[start - 1][0] == quoted_depth:
            start -= 1
        # Between two of the writer's own lines, a ">" may be a word that was wrapped.
        inside = start and lines[start - 1][1] and not _is_no_order(lines[start - 1][1])
        if unfinished and last_line_at[quoted_depth] < at and not inside:
            lines[start:at] = [(depth, text) for _, text in lines[start:at]]
        elif unfinished or not (above.endswith(("?", ".", "!", ":")) or above.split()[0] == line.split()[0]):
            text = f"{quoted(line)} could be a reply, or the end of the quoted line above it."
            raise Ambiguous(f"{text} Leave a blank line after what you quote, or delete that.")


def _is_no_order(line: str) -> bool:
    return is_courtesy(line) or _is_attribution(line)


def _is_attribution(line: str) -> bool:
    """Whether a line says who wrote what follows: it has two of a time, an address and a verb."""
    if not line.endswith((":", "-")) or len(line) > LONGEST_COURTESY:
        return False
    signs = sum(bool(each.search(line)) for each in (_TIME, _ADDRESS, _WROTE)) + line.endswith(">:")
    return bool(matches(_EARLIER_MAIL, line)) or (signs > 1 and line.endswith(":"))


def _by_level(lines: list[tuple[int, str]], form: Form) -> Iterator[tuple[tuple[int, int], str]]:
    """Each line but the headers, with its level: the earlier mails begun above it, and its quoting."""
    mails = at = 0
    cited_below = math.inf
    while at < len(lines):
        depth, line = lines[at]
        if len(line) < 5 or not (end := _attribution_end(lines, at, form) or _header_end(lines, at, form)):
            yield (mails + 1 if depth > cited_below else mails, depth), line
            at += 1
            continue
        at = end
        while at < len(lines) and not lines[at][1]:
            at += 1
        # Outlook marks an earlier mail by its header alone. Below marked quoting, the reply may go on.
        if at < len(lines) and lines[at][0] > depth:
            cited_below = min(cited_below, depth)
        else:
            mails += 1


def _attribution_end(lines: list[tuple[int, str]], at: int, form: Form) -> int:
    """Where a line such as "On 5 May, Bob wrote:" ends, if one begins here. Otherwise 0."""
    line = lines[at][1]
    if _is_attribution(line):
        return at + 1
    # It may be wrapped, but its time comes on its first line.
    for end in (at + 2, at + 3):
        texts = [text for _, text in lines[at:end]]
        if texts[-1].endswith(":") and all(texts) and _is_attribution(" ".join(texts)):
            begins = line.startswith(("On ", "Le ", "Am ", "El ")) or re.search(r"\d:\d\d", line)
            return end if begins and not form.begins_order(line) else 0
    return 0


def _header_end(lines: list[tuple[int, str]], at: int, form: Form) -> int:
    """Where a mail's header ends, if one begins at this line. Otherwise 0."""
    first = _HEADER.match(lines[at][1])
    if not first or not (_SENDER.fullmatch(first[1]) or _SUBJECT_OR_DATE.fullmatch(first[1])):
        return 0
    names: list[str] = []
    end = at
    for _, text in lines[at : at + _MOST_HEADERS]:
        header = _HEADER.match(text)
        if not (header or _ADDRESS.search(text[:LONGEST_COURTESY])):
            break
        known = header and (header[1].lower() in ("to", "a") or _SUBJECT_OR_DATE.fullmatch(header[1]))
        if end > at and not known and form.holds_order(text):
            break
        names, end = [*names, header[1] if header else ""], end + 1
    # One such line among the orders, as "Date: 5 May", does not make the rest an earlier mail.
    is_first = not any(text for _, text in lines[max(0, at - 3) : at])
    return end if any(map(_SUBJECT_OR_DATE.fullmatch, names)) and (names[1:] or is_first) else 0
