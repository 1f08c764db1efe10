"""Frozen campaigns: files kept as a release wrote them, with a record of what each seat saw."""

import shutil
import tempfile
from pathlib import Path
from typing import Any
from unittest import mock

import msgspec

from flagplot.campaign import Campaign, SeatAccess, autoplay, verify
from flagplot.campaign.storage.journal import digest
from flagplot.kernel.registry import MissingSystem


def _recorded(campaign: Campaign) -> dict[str, Any]:
    seats = {}
    for seat in campaign.play.readers:
        access = SeatAccess(campaign, seat.id)
        briefing = access.briefing()
        seats[seat.id] = {
            "date": briefing.date,
            "sealed": briefing.sealed,
            "view": digest(repr(msgspec.json.decode(briefing.view))),
            "log": digest("\n".join(f"{each.struck} {each.event.text}" for each in access.log())),
        }
    outcome = campaign.play.outcome
    return {"entries": len(campaign.journal), "outcome": outcome and outcome.text, "seats": seats}


def freeze(campaign: Campaign, path: Path) -> None:
    """Keep a campaign for `check_frozen`. It is never overwritten."""
    campaign.store.save_as(path)
    path.with_suffix(".json").write_bytes(
        msgspec.json.format(msgspec.json.encode(_recorded(campaign))) + b"\n"
    )


def check_frozen(path: Path, entries: int = 12) -> None:
    """It opens with the rules switched off, shows what was recorded, and then plays on."""
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copyfile(path, Path(folder) / path.name)
        off = mock.patch("flagplot.kernel.registry.system_named", side_effect=MissingSystem("Switched off."))
        with off, Campaign.open(copy) as campaign:
            expected = msgspec.json.decode(path.with_suffix(".json").read_bytes())
            assert _recorded(campaign) == expected, f"{path.name} no longer shows what was recorded"
            assert SeatAccess(campaign, "umpire").panels(), f"{path.name} shows nothing without its rules"
            verify(campaign)
        with Campaign.open(copy) as campaign:
            autoplay(campaign, entries=entries)
            played = len(campaign.journal) - expected["entries"]
            assert campaign.play.outcome or played >= entries, f"{path.name} does not play on"
            verify(campaign)
