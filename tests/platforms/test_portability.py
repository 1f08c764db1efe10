"""What differs between systems and browsers, as far as any system can test it."""

import io
import mimetypes
import os
import re
import sqlite3
import sys
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest
from litestar.testing import TestClient

from flagplot.campaign import Campaign, CampaignFileError, verify
from flagplot.cli import main
from flagplot.web import app
from flagplot.web.folder import Folder
from flagplot.web.site import Site
from tests.trust.club import begin

WEB = Path(app.__file__).parent


def test_static_files_have_their_types_whatever_the_registry_says(tmp_path):
    files = {path.suffix: path.relative_to(WEB).as_posix() for path in WEB.glob("static/**/*.*")}
    for suffix in files:
        mimetypes.add_type("text/plain", suffix)
    web = TestClient(app.create_app(Site(Folder(tmp_path), "")))
    served = {suffix: web.get(path).headers["content-type"].split(";")[0] for suffix, path in files.items()}
    assert (served[".js"], served[".css"], served[".svg"]) == ("text/javascript", "text/css", "image/svg+xml")
    assert "text/plain" not in served.values()


def test_redirected_output_keeps_its_minus_signs(tmp_path, monkeypatch):
    redirected = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(sys, "stdout", redirected)
    monkeypatch.setattr(sys, "argv", ["flagplot", "new", str(tmp_path / "−94.flagplot"), "blockade"])
    with pytest.raises(SystemExit):
        main()
    assert "−94" in redirected.buffer.getvalue().decode("utf-8")


def test_sqlite_is_given_a_windows_share_as_a_path_and_not_as_a_host(tmp_path, monkeypatch):
    class Share(PureWindowsPath):
        stat, exists = tmp_path.stat, tmp_path.exists

    share, asked = Share(r"\\club\games\50% #1.flagplot"), []

    def connect(where, **_):
        asked.append(urlsplit(where))
        raise sqlite3.OperationalError

    (tmp_path / "c.flagplot").touch()
    with monkeypatch.context() as patch, pytest.raises(CampaignFileError):  # noqa: PT012
        patch.setattr(Path, "resolve", lambda _: share)
        patch.setattr(sqlite3, "connect", connect)
        Campaign.open(tmp_path / "c.flagplot")
    assert [(each.netloc, unquote(each.path)) for each in asked] == [("", str(share))]


@pytest.mark.skipif("FLAGPLOT_TEST_SHARE" not in os.environ, reason="needs a share; test_wine.py makes one")
def test_a_campaign_on_a_windows_share_opens():
    path = Path(os.environ["FLAGPLOT_TEST_SHARE"]) / "50% #1.flagplot"
    assert path.drive.startswith("\\\\")
    with begin(path) as campaign:
        assert verify(campaign).entries == 1
    path.unlink()


def test_file_inputs_ask_only_for_types_that_ios_knows():
    """It greys out every file for a suffix that no app has claimed."""
    pages = "".join(path.read_text(encoding="utf-8") for path in WEB.glob("templates/**/*.html"))
    assert 'type="file"' in pages
    asked = {kind.strip() for each in re.findall(r'accept="(.*?)"', pages) for kind in each.split(",")}
    assert {kind for kind in asked if "/" not in kind} <= {".csv", ".txt", ".xlsx", ".zip", ".png", ".jpg"}
