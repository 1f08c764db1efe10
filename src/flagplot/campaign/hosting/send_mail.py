"""Sending one notification by mail or chat, through Apprise."""

import logging
import re
from contextlib import suppress
from importlib.util import find_spec
from typing import Any
from urllib.parse import unquote

from flagplot.kernel import FlagplotError

MISSING = (
    'Notices need Apprise. In Flagplot’s folder, run: pip install ".[notices]", and start the referee again.'
)
SECONDS_TO_SEND = 30


def installed() -> bool:
    return find_spec("apprise") is not None


def sender_for(address: str) -> Any:
    try:
        import apprise
    except ImportError:
        raise FlagplotError(MISSING) from None
    # Its log may quote an address.
    logging.getLogger("apprise").propagate = False
    # Otherwise some services add Apprise's own link and pictures.
    asset = apprise.AppriseAsset(
        app_id="Flagplot", app_desc="Flagplot", app_url="", image_url_mask="", image_url_logo=""
    )
    sender = apprise.Apprise(asset=asset)
    # Each service has its own reader of addresses, and not all of them expect rubbish.
    with suppress(Exception):
        return sender if sender.add([address]) else None
    return None


def _without_secrets(text: str, address: str) -> str:
    words = re.findall(r"[^:/@?&=]{4,}", address.partition("://")[2])
    for word in sorted({*words, *map(unquote, words)}, key=len, reverse=True):
        text = text.replace(word, "…")
    return text[:300]


def send(address: str, text: str) -> str:
    """Gives what went wrong, if anything did."""
    try:
        sender = sender_for(address)
    except FlagplotError as missing:
        return str(missing)
    if not sender:
        return "Apprise no longer understands the address."
    result = sender.notify(text, title="Flagplot", body_format="text", timeout=SECONDS_TO_SEND)
    if result:
        return ""
    causes = dict.fromkeys(_without_secrets(entry.message, address) for entry in result.logs())
    return f"{sender[0].service_name}: {' '.join(causes) or 'The service did not answer.'}"
