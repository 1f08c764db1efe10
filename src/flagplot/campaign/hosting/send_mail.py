"""Sending a notice to mail, chat and phone addresses, through Apprise."""

import re
import threading
import time
from contextlib import nullcontext
from importlib.util import find_spec
from typing import Any
from urllib.parse import unquote

from flagplot.campaign.hosting.notice_addresses import LOCAL, BadAddress, parse_address
from flagplot.campaign.hosting.public_only import public_only
from flagplot.kernel import FlagplotError
from flagplot.kernel.words import without_overrides

SECONDS_TO_SEND = 30


def installed() -> bool:
    return find_spec("apprise") is not None


def service_for(address: str, local: bool = False) -> Any:
    """Apprise's sender for an allowed address."""
    parts = parse_address(address, local)
    import apprise

    asset = apprise.AppriseAsset(
        # Otherwise some services add Apprise's own link and pictures.
        app_id="Flagplot",
        app_desc="Flagplot",
        app_url="",
        image_url_mask="",
        image_url_logo="",
        # With a timeout, Apprise sends from one small pool of threads, which a few slow services fill.
        service_timeout=0,
    )
    service = apprise.Apprise.instantiate(parts, asset=asset)
    if service is None:
        raise BadAddress("is not an address that Apprise understands.")
    service.optional, service.retry = False, 0
    service.socket_connect_timeout = min(service.socket_connect_timeout, SECONDS_TO_SEND)
    service.socket_read_timeout = min(service.socket_read_timeout, SECONDS_TO_SEND)
    return service


def _without_secrets(text: str, address: str) -> str:
    words = re.findall(r"[^:/@?&=]{4,}", address.partition("://")[2])
    for word in sorted({*words, *map(unquote, words)}, key=len, reverse=True):
        text = text.replace(word, "…")
    return text[:300]


def _send_one(address: str, text: str, local: bool) -> str:
    """Send to one address, and give what went wrong, or ""."""
    try:
        service = service_for(address, local)
    except BadAddress as error:
        return f"The address {error}"
    except FlagplotError as error:
        return str(error)
    import apprise

    sender = apprise.Apprise(service, asset=service.asset)
    with nullcontext(()) if local else public_only() as refused:
        result = sender.notify(text, title="Flagplot", body_format="text")
    if result:
        return ""
    if refused:
        return f"The address {LOCAL}"
    causes = dict.fromkeys(_without_secrets(entry.message, address) for entry in result.logs())
    return f"{service.service_name}: {' '.join(causes) or 'The service did not answer.'}"


def send(addresses: list[str], text: str, local: bool = False) -> dict[str, str]:
    """Send to all the addresses at once, and give what went wrong at those that failed."""
    outcomes = dict.fromkeys(addresses, f"The service did not answer within {SECONDS_TO_SEND} seconds.")

    def send_to(address: str) -> None:
        outcomes[address] = _send_one(address, without_overrides(text), local)

    # Daemon threads, so that a service that never answers does not stop the program from ending.
    threads = [threading.Thread(target=send_to, args=(each,), daemon=True) for each in outcomes]
    deadline = time.monotonic() + SECONDS_TO_SEND
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(deadline - time.monotonic())
    return {address: failure for address, failure in outcomes.items() if failure}
