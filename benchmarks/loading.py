"""How the time to read a file grows with its size: `python -m benchmarks loading`.

Each file is read at its usual size, ten times that and a hundred times. A ratio near 10 is linear.
"""

import time
from collections.abc import Callable
from functools import partial

from flagplot.files import BadFile, Upload, load_scenario, read_table
from flagplot.files.tables.export import scenario_table, write_table
from flagplot.kernel.scenario import Section

COLUMNS = ["nation", "name", "grade", "price", "hull", "speed"]


class Row(Section, frozen=True):
    nation: str
    name: str
    grade: str
    price: int
    hull: int
    speed: float


def table(format: str, rows: int) -> Callable[[], object]:
    cells = [["Spain", f"San José {n}", "B", 60 + n % 50, 20 + n % 9, n % 7 / 2] for n in range(rows)]
    return partial(read_table, Upload("table", write_table(COLUMNS, cells, format)), Row)


def scenario(ships: int, slip: str = "") -> Callable[[], object]:
    """1898 with its order of battle written out in TOML, as many times over as makes `ships`."""
    text = scenario_table(load_scenario("1898").scenario, "ships").decode("utf-8-sig")
    header, *rows = (line.split(",") for line in text.splitlines())
    entries = []
    for n in range(ships):
        ship = dict(zip(header, rows[n % len(rows)], strict=True)) | {
            "number": f"X{n:04}",
            "name": f"Ship {n}",
        }
        entries.append("[[ships]]\n" + "".join(f'{key} = "{value}"\n' for key, value in ship.items()))
    upload = Upload("scenario.toml", f'extends = "1898"\n{"".join(entries)}{slip}'.encode())

    def load() -> None:
        try:
            load_scenario(upload)
        except BadFile:
            if not slip:
                raise

    return load


def seconds(work: Callable[[], object]) -> float:
    """The best of three, in CPU time."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    cases = {
        "CSV table": (partial(table, "csv"), 200),
        "xlsx table": (partial(table, "xlsx"), 200),
        "scenario": (scenario, 50),
        "scenario with a mistake": (partial(scenario, slip="colour = 1"), 50),
    }
    print(f"{'':24}{'rows':>6}{'ms':>8}{'10x / 1x':>10}{'100x / 10x':>12}")
    for name, (make, size) in cases.items():
        usual, large, vast = (seconds(make(size * times)) for times in (1, 10, 100))
        print(f"{name:24}{size:6}{usual * 1000:8.1f}{large / usual:10.1f}{vast / large:12.1f}")


if __name__ == "__main__":
    main()
