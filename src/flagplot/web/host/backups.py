"""The host's backups of a campaign: making, downloading, uploading and restoring them."""

import tempfile
from functools import lru_cache
from pathlib import Path

from litestar import Response, post
from litestar.params import FromPath
from litestar.response import Redirect

from flagplot.campaign import Campaign
from flagplot.campaign.campaign import SUFFIX
from flagplot.campaign.hosting import backups, restore
from flagplot.campaign.storage.store import CampaignFileError, Unreadable
from flagplot.files import Upload
from flagplot.kernel import FlagplotError
from flagplot.web import limits
from flagplot.web.folder import NoSuchCampaign, OpenCampaign
from flagplot.web.form_data import GivenPosted, Posted
from flagplot.web.pages import download
from flagplot.web.site import GivenSite, Site

MEDIA_TYPE = "application/vnd.sqlite3"
KINDS = {
    "automatic": "automatic",
    "saved": "made by the host",
    "uploaded": "uploaded",
    "replaced": "what a restore replaced",
    "damaged": "the damaged file, set aside",
}


@lru_cache(1000)
def game_date(snapshot: backups.Snapshot) -> str:
    """The date in a snapshot, as the host's own seat knew it, or nothing if it does not open."""
    if snapshot.kind == "damaged":
        return ""
    try:
        with Campaign.open(snapshot.path) as campaign:
            return campaign.play.dates[campaign.beginning.host_seat]
    except CampaignFileError:
        return ""


def _announce_download(opened: OpenCampaign) -> None:
    if opened.campaign.beginning.host:
        opened.campaign.notify("The host downloaded a copy of the campaign. It holds every seat's secrets.")


def download_of(opened: OpenCampaign) -> Response[bytes]:
    _announce_download(opened)
    # Never by reading the file itself: closing it would drop this process's locks on it.
    with tempfile.TemporaryDirectory() as folder:
        opened.campaign.store.save_as(copy := Path(folder) / "copy")
        return download(copy.read_bytes(), opened.path.name, MEDIA_TYPE)


def _upload(posted: Posted) -> Upload:
    if "campaign" not in posted.files:
        raise FlagplotError(f"Choose a campaign's file. Its name ends in {SUFFIX}.")
    return posted.files["campaign"]


def back_to_campaign(site: Site, name: str, done: str) -> Redirect:
    return Redirect(f"{site.host_url('campaigns', name)}?done={done}", status_code=303)


@post("/campaigns/{name:str}/download", sync_to_thread=True, status_code=200, opt=limits.COSTLY)
def download_campaign(site: GivenSite, name: FromPath[str], posted: GivenPosted) -> Response[bytes]:
    """The campaign as it stands, or one of its snapshots."""
    opened = site.folder.open(name)
    if not posted.text("snapshot"):
        return download_of(opened)
    snapshot = backups.snapshot_named(opened.path, posted.text("snapshot"))
    _announce_download(opened)
    return download(snapshot.path.read_bytes(), f"{name} {snapshot.at:%Y-%m-%d %H.%M}{SUFFIX}", MEDIA_TYPE)


@post("/campaigns/{name:str}/backups", sync_to_thread=True, opt=limits.COSTLY)
def back_up_now(site: GivenSite, name: FromPath[str]) -> Redirect:
    opened = site.folder.open(name)
    backups.keep(opened.campaign, opened.path, "saved")
    return back_to_campaign(site, name, "saved")


@post(
    "/campaigns/{name:str}/upload",
    sync_to_thread=True,
    opt=limits.HEAVY,
    request_max_body_size=limits.CAMPAIGN_BODY,
)
def upload_backup(site: GivenSite, name: FromPath[str], posted: GivenPosted) -> Redirect:
    """A copy of this campaign joins its snapshots, where it can be restored."""
    path, upload = site.folder.path_of(name), _upload(posted)
    with restore.received(upload.data, upload.name) as copy:
        try:
            if site.folder.open(name).campaign.journal.identity != copy.journal.identity:
                raise FlagplotError(restore.ANOTHER)
        except (Unreadable, NoSuchCampaign):
            pass
        backups.keep(copy, path, "uploaded")
    return back_to_campaign(site, name, "uploaded")


@post("/upload", sync_to_thread=True, opt=limits.HEAVY, request_max_body_size=limits.CAMPAIGN_BODY)
def upload_campaign(site: GivenSite, posted: GivenPosted) -> Redirect:
    """A campaign from elsewhere, under a name that is not taken."""
    upload = _upload(posted)
    with restore.received(upload.data, upload.name) as copy:
        path = site.folder.new_path(site.folder.spare_name(upload.name.removesuffix(SUFFIX)))
        # Whenever the original ends, or if it has, its players are shown the secret that the two share.
        if not copy.play.outcome:
            copy.renew_dice("This campaign goes on from a copy")
        copy.store.save_as(path)
        copy.list_revealed(path)
    return back_to_campaign(site, path.stem, "received")


@post("/campaigns/{name:str}/restore", sync_to_thread=True, opt=limits.HEAVY)
def restore_backup(site: GivenSite, name: FromPath[str], posted: GivenPosted) -> Redirect:
    path, reason, done = site.folder.path_of(name), posted.text("reason"), "restored"
    if not posted.text("snapshot"):
        raise FlagplotError("Choose the backup to restore.")
    snapshot = backups.snapshot_named(path, posted.text("snapshot"))
    with site.folder.restoring:
        try:
            live = site.folder.open(name).campaign
            restore.restore(live, path, snapshot, reason, posted.fingerprint if posted.text("seen") else "")
        except (Unreadable, NoSuchCampaign):
            with site.folder.shut(name):
                done = "restored" if restore.rescue(path, snapshot, reason) else "unlinked"
    return back_to_campaign(site, name, done)


ROUTES = [download_campaign, back_up_now, upload_backup, upload_campaign, restore_backup]
