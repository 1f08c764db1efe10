"""The CPU time to answer the worst texts of orders, at the limit of length and at a quarter of it.

A ratio near 4 or below shows that nothing is quadratic.
"""

import time
from contextlib import suppress
from itertools import count, islice
from random import Random

from flagplot.files import load_scenario
from flagplot.kernel import Refusal
from flagplot.kernel.forms.text_orders import LONGEST_TEXT
from flagplot.testing import Trial

SCENARIOS = ("close-action", "1898", "pax-victoria", "warplan-1939", "bismarck-1941")


def texts(order: str) -> dict[str, str]:
    """Each is cut to length. `order` is a legal one."""
    verb = order.split()[0]
    repeated = {
        "a legal order": f"{order}\n",
        "a legal order, with commas": f"{order},\n",
        "a word to a line": "\n".join(order.split()) + "\n",
        "a verb": f"{verb}\n",
        "a field's name": " to zq",
        "prose": "It was a dark and stormy night, and the fleet lay at anchor.\n",
        **{f"unclosed {mark}": f" {mark}a" for mark in "\"“‘'«„"},
        **{
            repr(mark): mark
            for mark in (",", ";x", "\n", "x\n", " -", "\t", ">", "> a\n", "\u0301\u0316", "*")
        },
        "greetings": "Hi Bob\n",
        "names": "Ann Smith\n",
        "headers": "On a day\nFrom: Ann\n",
    }
    found = {
        name: (order if part[0] in " ,\t" else "") + part * LONGEST_TEXT for name, part in repeated.items()
    }
    return found | {"mistyped orders": "".join(islice((f"{verb} zq{n}x\n" for n in count()), LONGEST_TEXT))}


def seconds(trial: Trial, seat: str, text: str) -> float:
    sheet, start = trial.sheet(seat), time.process_time()
    with suppress(Refusal):
        sheet.add_text(text)
    return time.process_time() - start


def main() -> None:
    for scenario in SCENARIOS:
        trial = Trial(load_scenario(scenario))
        while not trial.requests[0].sheet and scenario != "warplan-1939":
            trial.finish_batch()
        seat, rng = trial.requests[0].seat, Random(1)
        orders = {}
        for _ in range(100):
            if (sheet := trial.sheet(seat)).offer_random(rng):
                orders[sheet.lines[0].text.split()[0]] = sheet.lines[0].text
        first, *others = orders.values()
        cases = [(name, first, text[:LONGEST_TEXT]) for name, text in texts(first).items()]
        cases += [
            (name, order, text[:LONGEST_TEXT])
            for order in others
            for name, text in islice(texts(order).items(), 5)
        ]
        timed = sorted(
            ((seconds(trial, seat, text), name, order, text) for name, order, text in cases), reverse=True
        )
        for took, name, order, text in timed[:3]:
            ratio = took / seconds(trial, seat, text[: LONGEST_TEXT // 4])
            print(f"{scenario}, {order.split()[0]}, {name}: {took:.2f} s, {ratio:.1f} times a quarter")


if __name__ == "__main__":
    main()
