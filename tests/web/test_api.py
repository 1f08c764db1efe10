import pytest
from litestar.testing import TestClient

from flagplot.campaign import Campaign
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
