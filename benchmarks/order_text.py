"""The CPU time to answer the worst texts of orders, at the limit of length. It fails if one takes 2 seconds.

Every text is first tried at an eighth of the limit, and each scenario's slowest few at the limit itself.
A ratio near 8 or below shows that nothing is quadratic.
"""

import sys
import time
from contextlib import suppress
from itertools import islice
from random import Random

from flagplot.files import load_scenario
from flagplot.kernel import Refusal
from flagplot.kernel.forms.text_orders import LONGEST_TEXT
from flagplot.testing import Trial

# Each scenario, and the kind of request that is answered.
REQUESTS = [
    ("close-action", "purchase"),
    ("close-action", "report"),
    ("1898", "orders"),
    ("pax-victoria", "orders"),
    ("warplan-mediterranean", "turn"),
    ("bismarck-1941", "orders"),
]
MARKS = (",", ";x", ", 1", " 1/1", "\n", "x\n", " -", "\t", ">", "> a\n", "|", "\u0301\u0316", "*", "0")
SHARE = 8
SLOWEST = 3
MOST_SECONDS = 2


def repeated_parts(order: str) -> dict[str, str]:
    """What each text repeats. `order` is a legal one, and the first few parts are tried with every verb."""
    verb = order.split()[0]
    return {
        "a legal order": f"{order}\n",
        "a field's name": " to zq",
        "orders on one line": f" and {order}",
        "a word and a comma to a line": " a,\n",
        "a legal order, with commas": f"{order},\n",
        "a word to a line": "\n".join(order.split()) + "\n",
        "a verb": f"{verb}\n",
        "mistyped orders": f"{verb} zqx\n",
        "numbered orders": f"(1) {verb}\n",
        "prose": "It was a dark and stormy night, and the fleet lay at anchor.\n",
        **{f"unclosed {mark}": f" {mark}a" for mark in "\"“‘'«„"},
        **{repr(mark): mark for mark in MARKS},
        "headings": "Ship Hull Crew\n",
        "greetings": "Hi Bob\n",
        "names": "Ann Smith\n",
        "postscripts": "PS Thanks\n",
        "senders": "From: ann@example.org\n",
        "headers": "On a day\nFrom: Ann\n",
    }


def text_of(order: str, part: str, length: int) -> str:
    return ((order if part[0] in " ,\t" else "") + part * (length // len(part) + 1))[:length]


def seconds(trial: Trial, seat: str, text: str) -> float:
    sheet, start = trial.sheet(seat), time.process_time()
    with suppress(Refusal):
        sheet.add_text(text)
    return time.process_time() - start


def slowest(scenario: str, kind: str) -> float:
    trial, rng = Trial(load_scenario(scenario)), Random(1)
    while trial.requests[0].kind != kind:
        trial.finish_batch(trial.system.bot())
    seat, orders = trial.requests[0].seat, {}
    for _ in range(60):
        if (sheet := trial.sheet(seat)).offer_random(rng, rash=True):
            text = sheet.lines[0].text
            orders[text.split()[0]] = max(text, orders.get(text.split()[0], ""), key=len)
    first, *others = orders.values()
    cases = [(first, *each) for each in repeated_parts(first).items()]
    cases += [(order, *each) for order in others for each in islice(repeated_parts(order).items(), 2)]
    short = {case: seconds(trial, seat, text_of(case[0], case[2], LONGEST_TEXT // SHARE)) for case in cases}
    worst = sorted(cases, key=short.__getitem__)[-SLOWEST:]
    took, case = max((seconds(trial, seat, text_of(each[0], each[2], LONGEST_TEXT)), each) for each in worst)
    print(
        f"{scenario}, {kind}: {took:.2f} s for “{case[0].split()[0]}”, {case[1]}; "
        f"{took / short[case]:.1f} times an eighth. {len(cases)} texts."
    )
    return took


if __name__ == "__main__":
    sys.exit(max(slowest(*each) for each in REQUESTS) >= MOST_SECONDS)
