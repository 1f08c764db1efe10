"""The faults that users of other referees have reported, where no other file already tests them.

docs/testing.md lists them all.
"""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest
from blockade import Blockade

from flagplot.campaign import Campaign, CampaignFileError, SeatAccess, autoplay, verify
from flagplot.campaign.storage.journal import chain
from flagplot.files import load_scenario


def test_a_rule_changed_mid_campaign_leaves_the_past_and_applies_from_then_on(tmp_path, monkeypatch):
    path = tmp_path / "game.flagplot"
    with Campaign.create(path, load_scenario("blockade"), seed="1") as campaign:
        autoplay(campaign, entries=5)
        runner = SeatAccess(campaign, "runner")
        log, past = runner.log(), [runner.briefing(at=entry) for entry in range(1, 7)]
    monkeypatch.setattr(Blockade, "load_cargo", lambda system, table: 100)
    with Campaign.open(path) as campaign:
        autoplay(campaign)
        runner = SeatAccess(campaign, "runner")
        assert (runner.log()[: len(log)], [runner.briefing(at=entry) for entry in range(1, 7)]) == (log, past)
        # Nights four and five carry the new cargo. The three before were worth 6 at most.
        assert sum(campaign.play.outcome.scores.values()) // 100 == 2
        assert verify(campaign).entries == 11


@pytest.mark.parametrize(
    ("cover_tracks", "words"), [(False, "has been altered"), (True, "not what the secret gives")]
)
def test_one_altered_roll_is_detected_offline(tmp_path, cover_tracks, words):
    path = tmp_path / "game.flagplot"
    with Campaign.create(path, load_scenario("blockade")) as campaign:
        autoplay(campaign)
    with closing(sqlite3.connect(path)) as file, file:
        previous = ""
        for number, body, stored in file.execute("SELECT entry, body, hash FROM journal").fetchall():
            if number == 5:
                entry = json.loads(body)
                roll = entry["events"][entry["rolls"][0][0]]["roll"]
                roll["face"] = roll["face"] % 6 + 1
                body = json.dumps(entry)
            previous = chain(previous, number, body) if cover_tracks else stored
            file.execute("UPDATE journal SET body = ?, hash = ? WHERE entry = ?", (body, previous, number))
    with pytest.raises(CampaignFileError, match=f"entry 5.*{words}"), Campaign.open(path) as campaign:
        verify(campaign)


def test_simultaneous_orders_all_land(tmp_path):
    path = tmp_path / "club.flagplot"
    with Campaign.create(path, load_scenario("close-action")) as campaign:
        seats = [request.seat for request in campaign.play.requests]
        together = Barrier(len(seats))

        def order(seat):
            with Campaign.open(path) as own:
                together.wait(60)
                SeatAccess(own, seat).submit("pass")

        with ThreadPoolExecutor(len(seats)) as pool:
            list(pool.map(order, seats))
        assert sorted(entry.action.seat for _, entry in campaign.journal.entries(2)) == sorted(seats)
        assert verify(campaign).entries == 12
