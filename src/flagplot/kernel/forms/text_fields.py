"""Decides where a text without quotation marks ends, and takes off what is no part of it."""

import re
from collections.abc import Sequence

from flagplot.kernel.errors import Ambiguous
from flagplot.kernel.forms.questions import TextQuestion
from flagplot.kernel.forms.tokens import Word, as_typed
from flagplot.kernel.words import quoted

# A text field that takes more is a sentence, and not a name.
LONGEST_NAME = 60
USE_QUOTES = "If it is all one text, put it in quotation marks."
# The widths at which mailers wrap.
_NARROWEST, _WIDEST = 60, 80
_MARKS = "‘’'\u201a«»\u2039\u203a「」『』\uff02`*"
_ENCLOSED = re.compile(rf"[{_MARKS}]{{1,2}} ?([^{_MARKS}]+?) ?[{_MARKS}]{{1,2}}[.!]?")
_ENCLOSED_ROUTE = re.compile(r"[‘’'\u201a«](.+)[‘’'»]")
_LEAD_IN = re.compile(r"^(?:[-–—]|her|is|it) +(?=[A-Z\"“‘'])")
_COURTESY = re.compile(r",? +(?:please|thanks|thank you)[.!]?$")
_NUMBER_SIGN = re.compile(r" *# +[0-9]")
_NEVER_LAST = re.compile(
    r"and|or|nor|but|then|if|unless|until|when|that|to|not|never|also|both|neither|the|an|of|for|with"
    r"|we|they|shall|will|would|should|must|may|can|cannot|do|please|\w+n['’]t|\w+['’]ll"
    r"|jointly|mutually|hereby|immediately|promptly",
    re.IGNORECASE,
)


def is_prose(question: TextQuestion | None) -> bool:
    return question is not None and question.most > LONGEST_NAME and not question.plot


def end_of_text(question: TextQuestion, words: Sequence[Word], at: int, text: str, alone: bool) -> int:
    """Text runs to the end of its line. A route may wrap, and so may prose in an order that is `alone`."""
    wraps, end = question.plot or (alone and is_prose(question)), at + 1
    while end < len(words) and words[end].kind != "break":
        gap = text[words[end - 1].end : words[end].start]
        if (";" in gap or ("\n" in gap and not words[end - 1].separates)) and not wraps:
            break
        if any(map(str.isalnum, gap)):
            raise Ambiguous(f"{quoted(gap.strip())} could be a part of the order. {USE_QUOTES}")
        end += 1
    if is_prose(question) and _NUMBER_SIGN.match(text, words[end - 1].end):
        raise Ambiguous(f"What follows the “#” could be a comment. {USE_QUOTES}")
    return end


def bare_text(question: TextQuestion, words: Sequence[Word], text: str) -> str:
    """The words as typed. A name or a route loses what stands round it, as in "her *Mars*, please"."""
    typed = as_typed(text, words).rstrip(",")
    if is_prose(question) or len(typed) > 2 * question.most:
        return typed
    typed = _COURTESY.sub("", _LEAD_IN.sub("", typed))
    if enclosed := (_ENCLOSED_ROUTE if question.plot else _ENCLOSED).fullmatch(typed):
        return enclosed[1]
    if quotation := re.fullmatch(r'["“]([^"“”]+)["”]\.?', typed):
        return quotation[1]
    # A full stop after a name ends the sentence, unless it marks an abbreviation.
    return typed[:-1] if re.search(r"(^|\s)\w{4,}\.$", typed) else typed


def breaks_off(line: Sequence[Word]) -> bool:
    """Whether a line stops in the middle of a sentence, as "We will not" does."""
    last = line[-1]
    # "May" and "Will" are names too.
    return last.kind == "bare" and not last.text.istitle() and bool(_NEVER_LAST.fullmatch(last.text))


def is_closed(above: Sequence[Word], below: Sequence[Word], text: str) -> bool:
    """Whether unquoted prose has plainly ended before a line: at a full stop, or at a blank line."""
    blank_line = text.count("\n", above[-1].end, below[0].start) > 1
    return above[-1].text[-1:] in ".!?" or (blank_line and not breaks_off(above))


def may_run_on(above: Sequence[Word], below: Sequence[Word], text: str) -> bool:
    """Whether a line could be more of the unquoted prose above it, wrapped by a mailer."""
    last, gap = above[-1], text[above[-1].end : below[0].start]
    ends_below = below[0].text.islower() and below[-1].text.endswith(".")
    conditional = any(word.text.casefold() in ("if", "when", "whenever", "should") for word in above)
    unfinished = last.text[-1:] not in ".!?" and (ends_below or conditional)
    opened = any(word.text.startswith("'") for word in above) and not last.text.endswith("'")
    if breaks_off(above) or last.separates or unfinished or opened:
        return True
    width = last.end - (text.rfind("\n", 0, last.start) + 1)
    return gap.strip(" ") == "\n" and width <= _WIDEST and width + 1 + len(below[0].text) > _NARROWEST
