"""A new process's first odds question, from `import flagplot` to the answer, beside release 0.1.0.

The source is compiled beforehand, as pip leaves it. Python's own start-up is not counted.
"""

import compileall
import os
import subprocess
import sys
from statistics import median

from benchmarks._release import ROOT, release_source
from benchmarks._timing import ratio

PROGRAM = """
import time
start = time.process_time()
import flagplot
flagplot.odds("pax-battle", attacker=8, defender=6)
print(time.process_time() - start)
"""


def cost(source):
    environment = os.environ | {"PYTHONPATH": str(source)}
    ran = subprocess.run([sys.executable, "-c", PROGRAM], env=environment, capture_output=True, check=True)
    return float(ran.stdout)


def main():
    with release_source() as release:
        sources = release, ROOT / "src"
        for source in sources:
            compileall.compile_dir(source, quiet=1)
        old, new = zip(*([cost(source) for source in sources] for _ in range(11)), strict=True)
    print(f"0.1.0 takes {1000 * median(old):.0f} ms, and today's source {1000 * median(new):.0f} ms.")
    print(f"That is {ratio(new, old):.2f} of the time.")


if __name__ == "__main__":
    main()
