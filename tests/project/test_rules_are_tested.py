import re
from pathlib import Path

import pytest

from flagplot.kernel.registry import system_named
from flagplot.kernel.rulebook import rulebook

ROOT = Path(__file__).parents[2]
LAST_RULES = {
    "close-action": {"CA": 17},
    "war-1898": {"SA": 22},
    "pax-victoria": {"PW": 5, "PG": 8, "PN": 12, "PL": 10},
    "warplan": {"WP": 22},
    "double-blind": {"DB": 17},
}


def found_in(folder, pattern, expression):
    texts = (path.read_text(encoding="utf-8") for path in folder.rglob(pattern))
    return {match for text in texts for match in re.findall(expression, text)}


@pytest.mark.parametrize("name", LAST_RULES)
def test_every_rule_is_explained_and_names_a_test(name):
    system, series = system_named(name), "|".join(LAST_RULES[name])
    numbers = {f"{letters}{n}" for letters, last in LAST_RULES[name].items() for n in range(1, last + 1)}
    assert {number.partition(".")[0] for number in rulebook(system)} == numbers
    assert found_in(ROOT / "docs", "*.md", rf"\b(?:{series})\d+\b") <= numbers
    tests = found_in(ROOT / "tests" / "systems" / system.home().name, "test_*.py", r"def (test_\w+)")
    assert numbers - {word.upper() for test in tests for word in test.split("_")} == set()
