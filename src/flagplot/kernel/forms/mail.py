"""Finds the orders in a mail or a chat message, among its greeting, signature, headers and quoted history."""

import math
import re
from collections.abc import Iterator
from typing import Protocol

from flagplot.kernel.errors import Ambiguous
from flagplot.kernel.words import quoted, slug

# A longer line is no greeting, header or signature, so the patterns below never meet one.
_LONGEST_COURTESY = 200
# The lines looked at for a greeting at one end, and for a signature at the other.
_MOST_COURTESIES = 50
_QUOTE_MARKS = re.compile(r"[\s>\ufeff\u200b]*")
# Some mailers quote with a bar. A table's row has further bars.
_QUOTE_BARS = re.compile(r"[\s|>]*+(?!.*\|)")
_STRUCK_OUT = re.compile(r"(~~?)[^~\s][^~]*+\1")
_CHAT_STAMP = re.compile(r"\[[^\]]{0,20}\d:\d\d[^\]]{0,20}\] [^:]{1,40}: ")
_RULED_LINE = re.compile(r"[-_=*~—]{3,}|```\w*")
_HEADER = re.compile(
    r"\*?(from|to|cc|reply-to|(sent|date|subject|objet|betreff|asunto)"
    r"|de|à|envoyé|von|an|gesendet|datum|para|enviado el|fecha) ?:",
    re.IGNORECASE,
)
_EARLIER_MAIL = re.compile(
    r"-+ ?(original|forwarded) message ?-+|begin forwarded message:"
    r"|(on|le|am|el|il|op) .*\d.*(wrote|a écrit|schrieb.*|escribió|ha scritto|schreef.*) ?:|.{1,80} wrote:",
    re.IGNORECASE,
)
_SIGNATURE_MARK = re.compile(
    r"--|[—–]|(this|the information in this) (e-?mail|message)\b.*|(confidentiality notice|disclaimer)\b.*",
    re.IGNORECASE,
)
_GREETING = re.compile(
    r"(hi|hiya|hello|hey|dear|ahoy|greetings|(good )?(morning|afternoon|evening)|bonjour|hola|hallo|sirs?)"
    r"( [^\W\d][\w.'’-]*){0,3}( ?[,!:.–—-]+|$) *",
    re.IGNORECASE,
)
_INTRODUCTION = re.compile(
    r"(here (are|is)|here['’]s|these are|please find|below are)? ?(my|our|the)? ?(\w+ ){0,1}?"
    r"(?<!cancel )(?<!no )(orders|moves)( (for|from) [\w ]{1,40}?)?( are)?( below| follow| as follows)? ?:"
    r"|(here (are|is)|here['’]s|these are|please find|below are) (my|our|the) [\w ]{1,50}[:.!]?"
    r"|(my|our) orders( for [\w ]{1,40})?( are)?( below| follow| as follows)?\.?",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(
    r"((many |with )?thanks( again| a lot| in advance)?|thank you( very much)?|thx|ta|cheers|yours( \w+)?"
    r"|(\w+ ){0,2}(regards|wishes)|rgds|(all the )?best|sincerely|good luck|see you( \w+){0,3}|take care"
    r"|merci|cordialement|saludos|gracias|(\w+ ){0,2}gr(uß|üße|üßen))([,.! –—-]+(?P<name>.*))?",
    re.IGNORECASE,
)
_DEVICE = re.compile(
    r"(sent (from|with|via|using) |get outlook for|envoyé (de|depuis) |enviado desde |inviato da ).*"
    r"|(verzonden (vanaf|met)|verstuurd vanaf|enviado do|skickat från|sendt fra|wysłane z) .*"
    r"|von meinem .* gesendet",
    re.IGNORECASE,
)
_RUN_ON = re.compile(r"(?<=[.!]) +|(?<=\S) +(?=Sent from my |Get Outlook for )")
_CONTACT = re.compile(r"(\w+[.:]* )?(<?\S+@\S+|<?(https?://|www\.)\S+|\+?\(?\d[\d ()./-]{8,}\d)")


class Form(Protocol):
    """What this module asks of the order form, so as never to discard an order."""

    seat: str

    def begins_order(self, line: str) -> bool: ...

    def holds_order(self, line: str) -> bool: ...


def order_lines(text: str, form: Form) -> list[str]:
    """The lines of a message that its writer meant as orders.

    Quoted or forwarded text is read only if the message has nothing of its own.
    """
    # Two blank lines say no more than one.
    lines = [_unquote(line) for line in re.sub(r"\n{3,}", "\n\n", text).splitlines()]
    _rejoin_quoted(lines)
    levels: dict[tuple[int, int], list[str]] = {}
    for level, line in _by_level(lines):
        levels.setdefault(level, []).append(line)
    for level in sorted(levels):
        if body := _without_ending(_without_opening(_above_signature(levels[level], form), form), form):
            return body
    return []


def _matches(pattern: re.Pattern[str], line: str) -> re.Match[str] | None:
    return pattern.fullmatch(line) if len(line) <= _LONGEST_COURTESY else None


def _unquote(line: str) -> tuple[int, str]:
    """How deeply a line is quoted, and its text."""
    margin = max((found[0] for each in (_QUOTE_MARKS, _QUOTE_BARS) if (found := each.match(line))), key=len)
    text = line[len(margin) :].rstrip()
    if stamp := _CHAT_STAMP.match(text):
        text = text[stamp.end() :]
    blank = _matches(_RULED_LINE, text) or _STRUCK_OUT.fullmatch(text)
    return margin.count(">") + margin.count("|"), "" if blank else text


def _rejoin_quoted(lines: list[tuple[int, str]]) -> None:
    """A mailer may wrap a quoted line and leave its end unquoted, which then looks like a reply."""
    last_line_at = {depth: at for at, (depth, line) in enumerate(lines) if line}
    for at in range(1, len(lines)):
        (quoted_depth, above), (depth, line) = lines[at - 1], lines[at]
        if depth >= quoted_depth or not above or not line or _is_courtesy(line) or _is_courtesy(above):
            continue
        unfinished = above.endswith((",", ";"))
        if unfinished and last_line_at[quoted_depth] < at:
            for start in range(at - 1, -1, -1):
                if lines[start][0] != quoted_depth:
                    break
                lines[start] = depth, lines[start][1]
        elif unfinished or not (above.endswith(("?", ".", "!", ":")) or above.split()[0] == line.split()[0]):
            text = f"{quoted(line)} could be a reply, or the end of the quoted line above it."
            raise Ambiguous(f"{text} Leave a blank line after what you quote, or delete that.")


def _is_courtesy(line: str) -> bool:
    patterns = (_SIGN_OFF, _DEVICE, _SIGNATURE_MARK, _GREETING, _EARLIER_MAIL)
    return any(_matches(pattern, line) for pattern in patterns)


def _by_level(lines: list[tuple[int, str]]) -> Iterator[tuple[tuple[int, int], str]]:
    """Each line but the headers, with its level: the earlier mails begun above it, and its quoting."""
    mails = at = 0
    cited_below = math.inf
    while at < len(lines):
        depth, line = lines[at]
        if len(line) < 5 or not (end := _header_end(lines, at)):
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


def _header_end(lines: list[tuple[int, str]], at: int) -> int:
    """Where the header of an earlier mail ends, if one begins at this line. Otherwise 0."""
    line = lines[at][1]
    if _matches(_EARLIER_MAIL, line):
        return at + 1
    if line.startswith(("On ", "Le ", "Am ", "El ")):
        for end in (at + 2, at + 3):
            if _matches(_EARLIER_MAIL, " ".join(text for _, text in lines[at:end])):
                return end
    end, certain = at, False
    for _, text in lines[at : at + 8]:
        if not (header := _HEADER.match(text)):
            break
        end, certain = end + 1, certain or bool(header[2])
    return end if certain else 0


def _above_signature(lines: list[str], form: Form) -> list[str]:
    end = next((at for at, line in enumerate(lines) if _matches(_SIGNATURE_MARK, line)), len(lines))
    if lost := next(
        (line for line in lines[end + 1 : end + _MOST_COURTESIES] if form.holds_order(line)), None
    ):
        text = f"{quoted(lost)} looks like an order, but is in the signature, below {quoted(lines[end])}."
        raise Ambiguous(f"{text} Move it up, or delete it.")
    return lines[:end]


def _is_name(line: str, form: Form) -> bool:
    """Whether a line could be a person's or a club's name."""
    words = line.lstrip("-–—~ ").replace(",", " ").split()
    capitals = all(word[0].isupper() or word in ("of", "de", "van", "von", "&") for word in words)
    plausible = 0 < len(words) <= 6 and (capitals or len(words) == 1) and not re.search(r'[\d"“”;]', line)
    return plausible and slug(line) != "pass" and not form.begins_order(line)


def _without_opening(lines: list[str], form: Form) -> list[str]:
    """The lines from the first that is no greeting, such as "Hi Bob," or "My orders for turn 3:"."""
    for at, line in enumerate(lines[:_MOST_COURTESIES]):
        if line and form.begins_order(line):
            return lines[at:]
        greeting = _GREETING.match(line)
        rest = line[greeting.end() :] if greeting else line
        addressed = greeting or (line.endswith(",") and lines[at + 1 : at + 2] == [""])
        if not rest or (addressed and _is_name(rest, form)) or _is_sign_off(rest, form):
            continue
        lead, colon, after = rest.partition(":")
        if not _matches(_INTRODUCTION, lead + colon):
            return [rest, *lines[at + 1 :]]
        if after.strip():
            return [after.strip(), *lines[at + 1 :]]
    return lines[_MOST_COURTESIES:]


def _is_sign_off(line: str, form: Form) -> bool:
    found = _matches(_SIGN_OFF, line)
    return bool(_matches(_DEVICE, line) or (found and (not found["name"] or _is_name(found["name"], form))))


def _without_ending(lines: list[str], form: Form) -> list[str]:
    """The lines above a sign-off, such as "Regards" or "Sent from my iPhone", and the names under it."""
    end = len(lines)
    for at in reversed(range(len(lines))[-_MOST_COURTESIES:]):
        line = lines[at]
        if not line or _matches(_CONTACT, line):
            end = at if end == at + 1 else end
        elif _is_sign_off(line, form) and not form.begins_order(line):
            end = at
        elif not _is_name(line, form):
            break
        elif at and not lines[at - 1] and (slug(line) == form.seat or line[0] in "–—~"):
            end = at
    return [*lines[: end - 1], _without_run_on_ending(lines[end - 1], form)] if end else []


def _without_run_on_ending(line: str, form: Form) -> str:
    """The last line without a sign-off that follows its full stop, or a phone's signature joined to it."""
    start = max(0, len(line) - _LONGEST_COURTESY)
    for gap in _RUN_ON.finditer(line, start):
        rest = line[gap.end() :]
        if _is_sign_off(rest, form) and not re.search("[\"“”’'»]", rest):
            return line[: gap.start()]
    return line
