"""Run every benchmark, or those named: `python -m benchmarks [NAME]...`. Each has a process to itself."""

import os
import platform
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).parent


def main() -> int:
    known = sorted(path.stem for path in HERE.glob("[!_]*.py"))
    names = sys.argv[1:] or known
    if strangers := [name for name in names if name not in known]:
        print(f"There is no benchmark called {strangers[0]}. There are: {', '.join(known)}.", file=sys.stderr)
        return 2
    print(f"Python {platform.python_version()} on {platform.platform()}, {os.cpu_count()} cores")
    failed = []
    for name in names:
        print(f"\n== {name} ==", flush=True)
        start = time.monotonic()
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], cwd=HERE.parent).returncode:
            failed.append(name)
        print(f"({time.monotonic() - start:.0f} s)")
    if failed:
        print(f"\nThese failed, or missed their limits: {', '.join(failed)}.", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
