"""U+202E and its like turn the rest of a sentence back to front, so none reaches a reader."""

import pytest

from flagplot.campaign import SeatAccess
from flagplot.campaign.hosting import send_mail
from flagplot.campaign.seats.text_report import log_table, text_report
from flagplot.cli.output import printable
from flagplot.files import load_scenario
from flagplot.files.tables.export import write_table
from flagplot.testing import Trial
from tests.trust.club import begin, link

MARKS = "\u202a\u202b\u202d\u202e\u2066\u2067\u2068"


@pytest.mark.parametrize("mark", MARKS)
def test_none_is_kept_in_a_name_or_spoils_an_order(mark):
    trial = Trial(load_scenario("close-action", {"british": f"{mark}Ann, Bob"}))
    sheet = trial.sheet("ann")
    sheet.add({"buy": "c5-38", "name": f"{mark}Mars"})
    assert not sheet.add_text(f"{mark}buy C4 50 name Le{mark}ander")
    assert [line.draft["name"] for line in sheet.lines] == ["Mars", "Leander"]
    assert trial.state.players[0].name == "Ann"


def test_none_that_is_stored_reaches_a_page_a_report_a_spreadsheet_or_a_notice(path, site, web, monkeypatch):
    sent, stored = [], f"{MARKS}Mars is sunk"
    monkeypatch.setattr(send_mail, "_send_one", lambda address, text, local: sent.append(text) or "")
    send_mail.send(["somewhere"], stored)
    with begin(path.with_stem(stored)):
        sent.append(web.get(site.host_url()).text)
    with begin(path) as game:
        game.notify(stored)
        SeatAccess(game, "squadron").messages.send(["everyone"], stored)
        runner, page = SeatAccess(game, "runner"), link(game, "runner")
        sent += [web.get(page + part).text for part in ("", "/log", "/post")]
        sent += [text_report(runner), write_table(*log_table(runner.log())).decode(), printable(stored)]
    for text in sent:
        assert ("Mars is sunk" in text, set(MARKS) & set(text)) == (True, set())
