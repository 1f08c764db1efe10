"""Write each ruling's measured effect beside it in docs/systems.

python tools/measure_rulings.py [PAGE]... [--workers N]
"""

import argparse
import re
from pathlib import Path

import flagplot
from flagplot.analysis.reports.comparisons import finding

DOCS = Path(__file__).parents[1] / "docs" / "systems"
SEED = "rulings"
HEADING = "Measured effect of another reading"
# A scenario, its games and the rulings to try, if not all. A later study's finding replaces an earlier's.
STUDIES = {
    "close-action": [
        ("close-action", 400, ("admiral-bonus", "raises", "crew-roll", "new-ships")),
        ("close-action", 30, ("reports",)),
    ],
}
SECTION = re.compile(
    r"^## Rulings\n.*?((?:^\|[^\n]*\n)+)(\nThe effects are .*?\n(?=\n))?", re.MULTILINE | re.DOTALL
)


def measure(studies, workers):
    effects = {}
    for scenario, games, rulings in studies:
        found = flagplot.compare(
            scenario, games, vary=dict.fromkeys(rulings) or None, seed=SEED, workers=workers
        )
        said = {}
        for variant in found.variants:
            if variant.pairs < games:
                raise SystemExit(f"{scenario} has only {variant.pairs} results with {variant.label}.")
            said.setdefault(variant.setting, {})[variant.value] = finding(variant)
        for setting, findings in said.items():
            named = [f"With `{value}`: {words}" for value, words in findings.items()]
            effects[setting] = " ".join(named if named[1:] else findings.values())
    return effects


def with_effects(table, effects):
    header, _, *rows = ([cell.strip() for cell in line.strip("|").split("|")] for line in table.splitlines())
    kept = len(header) - (header[-1] == HEADING)
    lines = [[*header[:kept], HEADING], *([*row[:kept], effects[row[0].strip("`")]] for row in rows)]
    first, *others = (f"| {' | '.join(line)} |\n" for line in lines)
    return first + "|---" * (kept + 1) + "|\n" + "".join(others)


def source_of(studies):
    commands = " and\n".join(
        "`" + " ".join(["flagplot compare", scenario, *rulings, f"--games {games} --seed {SEED}"]) + "`"
        for scenario, games, rulings in studies
    )
    return (
        "\nThe effects are [comparisons](../designing.md#comparisons-and-sweeps) of standard bots, from\n"
        f"{commands}.\nEach gives the figure with the other reading, in place of that with the first. "
        "Apart from wins, only proven\nchanges of a twentieth or more are named.\n"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", metavar="PAGE", help=", ".join(STUDIES))
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    for name in options.pages or STUDIES:
        effects = measure(STUDIES[name], options.workers)
        page = DOCS / f"{name}.md"
        text = page.read_text("utf-8")
        section = SECTION.search(text)
        written = with_effects(section[1], effects) + source_of(STUDIES[name])
        page.write_text(text[: section.start(1)] + written + text[section.end() :], "utf-8")
        print(written)


if __name__ == "__main__":
    main()
