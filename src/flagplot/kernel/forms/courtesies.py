"""Takes the greeting, the pleasantries and the signature off a message, and never an order."""

import re
from typing import NamedTuple, Protocol

from flagplot.kernel.errors import Ambiguous
from flagplot.kernel.words import quoted, slug

# A longer line is no greeting, header or signature, so the patterns never meet one.
LONGEST_COURTESY = 200
# The lines looked at for a greeting at one end, and for a signature at the other.
_MOST_COURTESIES = 50
_SIGNATURE_MARK = re.compile(
    r"--|[—–]|(this|the information in this) (e-?mail|message)\b.*|(confidentiality notice|disclaimer)\b.*",
    re.IGNORECASE,
)
_GREETING = re.compile(
    r"(hi|hiya|hello|hey|dear|ahoy|greetings|howdy|g['’]day|(good )?(morning|afternoon|evening)|gentlemen"
    r"|sirs?|bonjour|bonsoir|salut|cher|hola|olá|ciao|hallo|hoi|beste|hej|cześć|moin|lieber?"
    r"|guten (tag|morgen|abend))( [^\W\d][\w.'’-]*){0,3}( ?[,!:.–—-]+|$) *",
    re.IGNORECASE,
)
_INTRODUCTION = re.compile(
    r"(?!.*\b(no|not|cancel|ignore|delete|old|last|previous|earlier|same|wrong|more|extra|if)\b)"
    r"(((here (are|is)|here['’]s|these are|please find|below are) )?([\w'’-]+ ){0,4}?(orders|moves)"
    r"( (for|from|[-–—]) [\w ]{1,40}?)?( are)?( below| follow| as follows| attached)?"
    r"|(here (are|is)|here['’]s|these are|please find|below are) (my|our|the) [\w ]{1,50}"
    r"|(turn|battle|round) \d+( [-–—] \w+)?) ?[:.!]?",
    re.IGNORECASE,
)
_PLEASANTRY = re.compile(
    r"(?!.*\b(cancel|ignore|instead|change|except|but|unless)\b)"
    r"((i )?hope (you|all|this|that|things|everything)|(please )?let me know|(i['’]m |i )?look(ing)? forward"
    r"|(sorry|apologies) (for|about) (the |my |being )?(delay|late)|have a (good|nice|great|lovely)"
    r"|how are (you|things)|(many )?thanks for|thank you for|see you|speak soon|over to you"
    r"|that['’]s (all|it)|good (luck|hunting))[\w'’ ]*[.!?]*",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(
    r"((many |with )?thanks( again| a lot| in advance| all)?|thank you( very much)?|thx|ta|cheers( mate)?"
    r"|yours( \w+)?|(\w+ ){0,2}(regards|wishes)|rgds|br|(all the )?best|sincerely|good luck|take care"
    r"|see you( \w+){0,3}|merci|cordialement|amicalement|(un )?saludos?|gracias|ciao|grazie|danke|[lv]g|mfg"
    r"|mvh|(\w+ ){0,2}(gr(uß|üße|üßen)|groet(en|jes)?|saluti|hälsningar|hilsen))([,.! –—-]+(?P<name>.*))?",
    re.IGNORECASE,
)
_DEVICE = re.compile(
    r"(sent (from|with|via|using)|get outlook for|envoyé (de|depuis)|enviado (desde|do)|inviato da"
    r"|gesendet (von|mit)|verzonden (vanaf|met)|verstuurd vanaf|skickat från|sendt fra|wysłane z"
    r"|(\S+ )?outlook (pour|para|für|voor)|yahoo mail:) .*|von meinem .* gesendet|virus-free\b.*",
    re.IGNORECASE,
)
# What a mailer or a chat puts above a message that is copied from the screen.
_BANNER = re.compile(
    r"\[?(caution|warning|external)\b.*\b(e-?mail|sender)\b.*|\[external\]|to me|[^<>]{1,60}<\S+@\S+>"
    r"|([\w ]{1,40} — )?((today|yesterday) at )?\d\d?:\d\d( ?[ap]m)?( \(.* ago\))?",
    re.IGNORECASE,
)
_RUN_ON = re.compile(r"(?<=[.!]) +|(?<=\S) +(?=Sent from my |Get Outlook for |\(edited\)$)")
_SENTENCE_END = re.compile(r"(?<=[.!?]) +")
_CONTACT = re.compile(
    r"(\w+[.:]* )?(<?\S+@\S+|<?(https?://|www\.)\S+|\+?\(?\d[\d ()./-]{8,}\d)|\[(image|cid):.*\]"
)
_STREET_OR_NUMBER = re.compile(r"^\d+\w?,? [A-Z][a-z]+ [A-Z][a-z]|\d{4}|\b[A-Z]{1,2}\d\w? \d[A-Z]{2}\b")
_POSTSCRIPT = re.compile(r"P\.?(?:P\.?)?S\b[.:,]* *")
_PARTICLES = ("of", "de", "van", "von", "and", "the")


class Form(Protocol):
    """What is asked of the order form, so as never to discard an order."""

    seat: str

    def begins_order(self, line: str) -> bool: ...

    def holds_order(self, line: str) -> bool: ...


class Message(NamedTuple):
    """A message's lines. The last `signature` of them look like one, but might be more of an order.

    It is `set_apart` if the layout shows that it is not the wrapped end of a name.
    """

    lines: list[str]
    signature: int = 0
    set_apart: bool = False


def matches(pattern: re.Pattern[str], line: str) -> re.Match[str] | None:
    return pattern.fullmatch(line.replace("\xa0", " ")) if len(line) <= LONGEST_COURTESY else None


def is_courtesy(line: str) -> bool:
    return any(matches(pattern, line) for pattern in (_SIGN_OFF, _DEVICE, _SIGNATURE_MARK, _GREETING))


def without_courtesies(lines: list[str], form: Form) -> Message:
    """The lines that may be orders. A postscript is more of them."""
    last = range(max(1, len(lines) - _MOST_COURTESIES), len(lines))
    at = next((at for at in last if _POSTSCRIPT.match(lines[at])), 0)
    if at:
        letter = without_courtesies(lines[:at], form)
        more = without_courtesies([_POSTSCRIPT.sub("", lines[at], count=1), *lines[at + 1 :]], form)
        return more._replace(lines=[*letter.lines, "", *more.lines]) if more.lines else letter
    greeted = bool(_GREETING.match(next(filter(None, lines), "")))
    return _without_ending(_without_opening(_above_signature(lines, form), form), form, greeted)


def _above_signature(lines: list[str], form: Form) -> list[str]:
    end = next((at for at, line in enumerate(lines) if matches(_SIGNATURE_MARK, line)), len(lines))
    if lost := next(
        (line for line in lines[end + 1 : end + _MOST_COURTESIES] if form.holds_order(line)), None
    ):
        text = f"{quoted(lost)} looks like an order, but is in the signature, below {quoted(lines[end])}."
        raise Ambiguous(f"{text} Move it up, or delete it.")
    return lines[:end]


def _in_capitals(line: str) -> bool:
    return all(not word[0].islower() or word in _PARTICLES for word in line.replace(",", " ").split())


def _is_name(line: str, form: Form) -> bool:
    """Whether a line could be a person's or a club's name."""
    words = line.lstrip("-–—~ ").replace(",", " ").split()
    plausible = 0 < len(words) <= 6 and (len(words) == 1 or _in_capitals(line))
    return (
        plausible
        and not re.search(r'[\d"“”;]', line)
        and slug(line) != "pass"
        and not form.begins_order(line)
    )


def _is_address(line: str, form: Form) -> bool:
    """Whether a line under a name could be a title or an address, such as "12 High Street"."""
    if len(line) > LONGEST_COURTESY or not _in_capitals(line) or not re.search("[A-Z]", line):
        return False
    return (not re.search(r"\d", line) or bool(_STREET_OR_NUMBER.search(line))) and not form.holds_order(line)


def _is_pleasantry(line: str, form: Form) -> bool:
    """Whether a line has only sentences such as "Hope you are well.", with no order inside them."""
    if len(line) > LONGEST_COURTESY or not all(
        matches(_PLEASANTRY, each) for each in _SENTENCE_END.split(line)
    ):
        return False
    return not any(form.holds_order(line[gap.end() :]) for gap in re.finditer(" ", line))


def _without_opening(lines: list[str], form: Form) -> list[str]:
    """The lines from the first that is no greeting, such as "Hi Bob," or "My orders for turn 3:"."""
    for at, line in enumerate(lines[:_MOST_COURTESIES]):
        if line and form.begins_order(line):
            return lines[at:]
        greeting = _GREETING.match(line)
        rest = line[greeting.end() :] if greeting else line
        addressed = greeting or (line.endswith(",") and lines[at + 1 : at + 2] == [""])
        if (
            not rest
            or (addressed and _is_name(rest, form))
            or _is_sign_off(rest, form)
            or matches(_BANNER, rest)
        ):
            continue
        while (stop := _SENTENCE_END.search(rest, 0, LONGEST_COURTESY)) and _is_pleasantry(
            rest[: stop.start()], form
        ):
            rest = rest[stop.end() :]
        lead, colon, after = rest.partition(":")
        if not (matches(_INTRODUCTION, lead + colon) or (colon and slug(lead) == form.seat)):
            return [rest, *lines[at + 1 :]]
        if after.strip():
            return [after.strip(), *lines[at + 1 :]]
    return lines[_MOST_COURTESIES:]


def _is_sign_off(line: str, form: Form) -> bool:
    if matches(_DEVICE, line) or line == "(edited)" or _is_pleasantry(line, form):
        return True
    if not (found := matches(_SIGN_OFF, line)):
        return False
    parts = [part.strip() for part in (found["name"] or "").split(",")]
    return all(not slug(part) or _is_name(part, form) or _is_pleasantry(part, form) for part in parts)


def _without_ending(lines: list[str], form: Form, greeted: bool) -> Message:
    """The lines above a sign-off, such as "Regards" or "Sent from my iPhone", and the names under it."""
    end = signature = len(lines)
    set_apart = signed_off = False
    for at in reversed(range(len(lines))[-_MOST_COURTESIES:]):
        line, below = lines[at], any(lines[at + 1 : end])
        paragraph = at > 0 and not lines[at - 1]
        if not line or matches(_CONTACT, line):
            end = at if end == at + 1 else end
        elif _is_sign_off(line, form) and not form.begins_order(line):
            end, signed_off = at, signed_off or not matches(_DEVICE, line)
            if at and not paragraph and line[0].islower():
                end, signature, set_apart = at + 1, at, True
        elif _is_name(line, form) and not (line[0].islower() and below):
            dashed = line[0] in "-–—~"
            # After a comma the writer's own name may end a list, as Spain does among places.
            listing = next(filter(None, reversed(lines[:at])), "").endswith(",")
            if paragraph and ((slug(line) == form.seat and not listing) or line[0] in "–—~"):
                end = at
            elif not signed_off and (paragraph or dashed or (greeted and not below)):
                signature, set_apart = at, dashed or (paragraph and (greeted or below))
        elif paragraph and below and re.fullmatch(r"[A-Z][a-z]+( [^\W\d]+){0,3},", line):
            # A closing phrase that is not known, such as "Fair winds,".
            signature, set_apart = (signature, set_apart) if form.begins_order(line) else (at, True)
            break
        elif not _is_address(line, form):
            break
    if not end:
        return Message([])
    return Message(
        [*lines[: end - 1], _without_run_on_ending(lines[end - 1], form)], max(0, end - signature), set_apart
    )


def _without_run_on_ending(line: str, form: Form) -> str:
    """The last line without a sign-off that follows its full stop, or a phone's signature joined to it."""
    start = max(0, len(line) - LONGEST_COURTESY)
    for gap in _RUN_ON.finditer(line, start):
        rest = line[gap.end() :]
        if _is_sign_off(rest, form) and not _is_pleasantry(rest, form) and not re.search("[\"“”’'»]", rest):
            return line[: gap.start()]
    return line
