"""Writing an order: as text that reads back to the same order, and as words for people."""

import re
from typing import Any

from flagplot.kernel.forms.ask import Answered, RowsQuestion
from flagplot.kernel.forms.questions import (
    AmountsQuestion,
    PickQuestion,
    Question,
    SeveralQuestion,
    TextQuestion,
)
from flagplot.kernel.words import plain

PASS = "pass"
_BARE = re.compile(r"\w[\w./'+-]*(?<!\.)")
_PREPOSITIONS = frozenset(
    {"against", "at", "by", "for", "from", "in", "into", "on", "to", "until", "via", "with"}
)


def _in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _word(value: str) -> str:
    return value if _BARE.fullmatch(value) else _in_quotes(value)


def _answer(question: Question | RowsQuestion, answer: Any, labels: bool) -> str:
    if isinstance(question, PickQuestion):
        values = answer if isinstance(question, SeveralQuestion) else [answer]
        return ", ".join(question.option(each).label if labels else _word(each) for each in values) or "none"
    if isinstance(question, AmountsQuestion):
        return ", ".join(
            f"{question.items[key].label if labels else _word(key)} {amount}"
            for key, amount in answer.items()
        )
    if isinstance(question, TextQuestion):
        return _in_quotes(answer) if not labels else str(answer) if question.plot else f"“{answer}”"
    return str(answer)


def _says(question: Question, label: str) -> bool:
    """Whether a choice has its field's name in it already, as "Starboard tack" has, or needs none."""
    name = plain(question.name)
    said = name in ("choice", "new") or (len(name) > 2 and f" {name} " in f" {plain(label)} ")
    return type(question) is PickQuestion and said


def _sentence(answered: Answered) -> str:
    """Such as "Sail Fleet 1 to Malta · speed 12", or "Intercept Contact 1 with Ajax"."""
    verb, rest = _answer(*answered[0], True), list(answered[1:])
    if isinstance(rest[0][0], PickQuestion) and rest[0][0].name not in _PREPOSITIONS:
        subject = _answer(*rest.pop(0), True)
        if rest and rest[0][0].name == "target":
            subject = f"{_answer(*rest.pop(0), True)} with {subject}"
        verb += f"{': ' if ' ' in verb else ' '}{subject}"
    details = []
    for question, answer in rest:
        if not (text := write_order([(question, answer)], labels=True, opening=False)):
            continue
        if question.name in _PREPOSITIONS and text.startswith(f"{question.name} "):
            verb += f" {text}"
        else:
            details.append(text)
    return " · ".join([verb, *details])


def write_order(answered: Answered, labels: bool = False, opening: bool = True) -> str:
    """Each field that is not at its default, after its name. An opening `order` is its own verb."""
    if labels and opening and answered[1:] and answered[0][0].name == "order":
        return _sentence(answered)
    parts = []
    for index, (question, answer) in enumerate(answered):
        first = opening and not index
        if isinstance(question, RowsQuestion):
            rows = [
                f"{question.keys[key] if labels else _word(key)} {cells}"
                for key, row in answer.items()
                if (cells := write_order(row, labels, opening=False))
            ]
            last = index == len(answered) - 1
            if labels:
                parts.append("; ".join(rows))
            elif rows:
                parts.append(f"{question.name} {', '.join(rows)}{'' if last else ','}")
        elif first and type(question) is PickQuestion and (labels or question.name == "order"):
            parts.append(_answer(question, answer, labels))
        elif answer != question.default or (first and not isinstance(question, AmountsQuestion)):
            text = _answer(question, answer, labels)
            parts.append(text if labels and _says(question, text) else f"{question.name} {text}")
    return (" · " if labels and opening else " ").join(part for part in parts if part)
