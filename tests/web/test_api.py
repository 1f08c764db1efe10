import pytest
from litestar.testing import TestClient

from flagplot.campaign import Campaign, autoplay
from flagplot.campaign.seats import links
from flagplot.files import load_scenario
from flagplot.web.app import create_app
from flagplot.web.folder import Folder
from flagplot.web.site import Site


@pytest.fixture
def api(tmp_path):
    with Campaign.create(tmp_path / "game.flagplot", load_scenario("blockade"), dice="players") as campaign:
        keys = {seat: links.reissue(campaign, seat) for seat in ("runner", "squadron")}
    with TestClient(create_app(Site(Folder(tmp_path), "http://testserver.local"))) as client:

        def api(seat, method, path, **body):
            headers = {"Authorization": f"Bearer {keys[seat]}"}
            return client.request(method, f"/api/game/{path}", headers=headers, json=body or None)

        api.client = client
        yield api


def test_a_program_walks_the_form_orders_rolls_and_reads_the_log(api):
    standing = api("runner", "GET", "briefing").json()
    assert standing["briefing"]["request"]["kind"] == "run"
    [field] = api("runner", "POST", "form", draft={}).json()["fields"]
    draft = {field["name"]: field["choices"][2]["value"]}
    assert api("runner", "POST", "form", draft=draft).json()["ready"]
    assert api("runner", "POST", "orders", orders=[draft], turn=standing["turn"]).json()["briefing"][
        "sealed"
    ] == ["channel south"]
    api("squadron", "POST", "orders", orders="post north 6")
    token = api("runner", "GET", "briefing").json()["briefing"]["roll"]["token"]
    assert api("runner", "POST", "roll", face="5", token=token).json()["briefing"]["view"]["cargo"] == 5
    assert "gets through" in api("squadron", "GET", "log?after=1").json()["events"][-1]["event"]["text"]
    assert api("runner", "POST", "orders", orders=[draft], turn=standing["turn"]).status_code == 409


def test_a_repeated_request_has_one_effect(api):
    api("runner", "POST", "orders", orders="north", request_id="a")
    assert api("runner", "DELETE", "orders").json()["briefing"]["sealed"] is None
    assert (
        api("runner", "POST", "orders", orders="north", request_id="a").json()["briefing"]["sealed"] is None
    )


@pytest.mark.parametrize("orders", [[{"post": {"north": 7}}], "post north 7"])
def test_a_refusal_names_its_rule(api, orders):
    reply = api("squadron", "POST", "orders", orders=orders)
    assert (reply.status_code, reply.json()["rule"]) == (400, "BR2")


def test_openapi_describes_the_api_and_no_page(api):
    paths = api.client.get("/schema/openapi.json").json()["paths"]
    assert set(paths) == {
        f"/api/{{campaign}}/{name}" for name in ("briefing", "log", "form", "orders", "roll")
    }


def test_openapi_describes_errors_as_they_are_sent(api):
    schema = api.client.get("/schema/openapi.json").json()
    reply = api("runner", "POST", "orders", wrong="key")
    described = schema["paths"]["/api/{campaign}/orders"]["post"]["responses"][str(reply.status_code)]
    name = described["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
    assert set(schema["components"]["schemas"][name]["properties"]) == set(reply.json()) == {"error", "rule"}


@pytest.mark.parametrize("scenario", ["blockade", "close-action", "warplan-mediterranean"])
def test_an_order_for_a_turn_that_has_passed_gets_409_whatever_comes_next(scenario, tmp_path):
    """The seat may be asked again, or be asked nothing, or the game may be over."""
    site = Site(Folder(tmp_path), "http://testserver.local")
    client = TestClient(create_app(site))
    with Campaign.create(tmp_path / "game.flagplot", load_scenario(scenario), seed="late") as campaign:
        seat = campaign.play.requests[-1].seat
        headers = {"Authorization": f"Bearer {links.reissue(campaign, seat)}"}
        while campaign.play.request_of(seat):
            turn = campaign.play.turn_of(seat)
            autoplay(campaign, entries=1)
    for body in ({"orders": [], "turn": turn}, {"orders": "pass", "turn": turn}, {"orders": []}):
        assert client.post("/api/game/orders", json=body, headers=headers).status_code == 409
    assert client.delete("/api/game/orders", params={"turn": turn}, headers=headers).status_code == 409
    assert (
        client.post("/api/game/roll", json={"face": "1", "token": "old"}, headers=headers).status_code == 409
    )
    site.folder.close()


def test_an_order_once_the_dice_are_being_rolled_gets_409(api):
    turn = api("runner", "GET", "briefing").json()["turn"]
    api("runner", "POST", "orders", orders="north")
    api("squadron", "POST", "orders", orders="post north 6")
    assert api("runner", "POST", "orders", orders="south", turn=turn).status_code == 409
