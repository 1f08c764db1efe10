"""What one running server knows of itself."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import quote

from litestar.di import NamedDependency

from flagplot.analysis.workbench import Workbench
from flagplot.files import Upload
from flagplot.web.folder import Folder
from flagplot.web.form_data import Posted


@dataclass
class AddressChoice:
    """The host's choice among this computer's addresses. `choose` takes one, or "" for this computer only.

    `lost` is the one chosen last time, if it can no longer be used.
    """

    choose: Callable[[str], None]
    can_be_private: bool
    chosen: str = ""
    lost: str = ""


@dataclass
class Site:
    """`address` is how others reach the server. The host's key lasts only as long as the process."""

    folder: Folder
    address: str
    reachable: bool = False
    choice: AddressChoice | None = None
    host_key: str = field(default_factory=lambda: secrets.token_urlsafe(18))
    scenarios: dict[str, Upload] = field(default_factory=dict)
    # What the host has entered so far on the page that begins each scenario.
    beginnings: dict[str, Posted] = field(default_factory=dict)
    bench: Workbench = field(default_factory=Workbench)

    def host_url(self, *parts: str) -> str:
        return "/".join(["/host", self.host_key, *(quote(part, safe="") for part in parts)])


GivenSite = NamedDependency[Site]


def seat_path(campaign: str, key: str) -> str:
    return f"/play/{quote(campaign, safe='')}/{key}"
