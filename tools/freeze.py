"""Freeze each system's campaigns and scenario files, for a release: python tools/freeze.py FOLDER"""

import sys
from pathlib import Path

from flagplot.campaign import Campaign, autoplay, rewind
from flagplot.files import load_scenario
from flagplot.files.scenarios.copying import scenario_zip
from flagplot.testing import freeze

# Each scenario, with the kind of request to stop in the middle of if it is not the first.
SCENARIOS = {
    "close-action": "bid",
    "1898": "",
    "pax-victoria-duel": "",
    "warplan-mediterranean": "",
    "bismarck-1941": "",
}
# These are only copied. Their campaigns would be large, and hold nothing of another kind.
COPIED = ["pax-victoria", "warplan-atlantic", "warplan-solomons", "midway-1942"]


def freeze_moments(scenario: str, request: str, folder: Path) -> None:
    with Campaign.in_memory(load_scenario(scenario), seed="frozen") as campaign:

        def keep(moment: str) -> None:
            freeze(campaign, folder / f"{scenario}.{moment}.flagplot")

        while request and campaign.play.requests[0].kind != request:
            autoplay(campaign, entries=1)
        autoplay(campaign, entries=1)
        keep("sealed")
        autoplay(campaign, entries=6)
        keep("mid-turn")
        rewind(campaign, len(campaign.journal) - 3, "An order was misheard")
        keep("rewound")
        autoplay(campaign)
        keep("over")


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir(parents=True)
    for name, kind in SCENARIOS.items():
        freeze_moments(name, kind, target)
    for name in (*SCENARIOS, *COPIED):
        (target / f"{name}.zip").write_bytes(scenario_zip(name))
