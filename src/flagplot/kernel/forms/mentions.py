"""Finds where among an order's words a field's answer may be."""

from collections.abc import Sequence
from itertools import takewhile

from flagplot.kernel.forms.names import key_of
from flagplot.kernel.forms.numbers import before_its_unit
from flagplot.kernel.forms.questions import NumberQuestion, Question, TextQuestion
from flagplot.kernel.forms.tokens import Word

_MOST_MENTIONS = 6
_AFTER_A_NAME = ("by", "hex", "is", "of", "to")
_SYNONYMS = {"name": ("named", "called")}


def mentions(question: Question, words: Sequence[Word], loose: bool) -> list[tuple[int, int]]:
    """The spans at which a field is named: by its name, or by a heading such as "Rigging lost"."""
    name, spans = question.name.casefold(), []
    names = (name, *_SYNONYMS.get(name, ())) if loose else (name,)
    for at in range(len(words) - 1):
        if words[at].kind == "bare" and words[at].text.casefold() in names:
            heading = key_of(question.prompt).split()
            end = at + len(heading)
            if len(heading) > 1 and heading == [key_of(word.text) for word in words[at:end]]:
                spans.append((at, end))
            spans.append((at, at + 1))
            if len(spans) >= _MOST_MENTIONS:
                break
    return spans


def places_to_try(question: Question, words: Sequence[Word], loose: bool) -> list[tuple[int, int]]:
    """Where a field may start, and its answer: at its name here, with no name, or at its name later."""
    tries = mentions(question, words, loose)
    if loose and isinstance(question, NumberQuestion):
        found = before_its_unit(question, words)
        tries = tries if found is None else [(found, found)]
    elif words and _may_go_unnamed(question, words[0]):
        tries.insert(sum(start == 0 for start, _ in tries), (0, 0))
    if not loose:
        return tries
    tries = [(_linked_from(words, start), at) for start, at in tries]
    if not isinstance(question, NumberQuestion | TextQuestion):
        tries += [(start, past) for start, at in tries if start < at < (past := _past_links(words, at))]
        links = len(list(takewhile(lambda word: word.links, words)))
        tries += [(0, links)] if links else []
    return tries


def _may_go_unnamed(question: Question, word: Word) -> bool:
    """Bare words are taken as text only where text is needed, lest they be another field's."""
    return not isinstance(question, TextQuestion) or question.default is None or word.in_quotes


def _linked_from(words: Sequence[Word], at: int) -> int:
    """The start of the linking words that come before a word."""
    while at and words[at - 1].links:
        at -= 1
    return at


def _past_links(words: Sequence[Word], at: int) -> int:
    """The first word that does not just link a field's name to its answer, as in "held by the"."""
    while at < len(words) and (words[at].links or words[at].text in _AFTER_A_NAME):
        at += 1
    return at
