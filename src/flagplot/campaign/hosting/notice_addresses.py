"""Which Apprise addresses are allowed. Players supply them, so one may do nothing but send a message.

These are lists of what is allowed, because Apprise adds services and options in every release. Left out are
those that use the host's own computer (its log, desktop or printer), read a file, or drive other systems.
"""

import logging
from contextlib import suppress
from typing import Any

from flagplot.campaign.hosting.public_only import is_local
from flagplot.kernel import FlagplotError

MISSING = (
    'Notices need Apprise. In Flagplot’s folder, run: pip install ".[notices]", and start the referee again.'
)
LOCAL = (
    "leads to this computer or its own network. "
    "If it is a server of yours, save it again with “These may be on my own network” ticked."
)
_MAIL = "brevo mailersend mailgun mailto o365 azure postmark resend sendgrid sendpulse ses smtp2go sparkpost"
_CHAT = """bluesky bsky dingtalk discord feishu flock gchat groupme guilded irc kakao lark line mastodon
    matrix misskey mmost nctalk qq reddit revolt rocket ryver signal slack stoat synology telegram tgram
    threema toot tweet twist twitter viber vk webex wechat wecom wecombot whatsapp workflow wxteams x xmpp
    zoom zulip"""
_PUSH = """bark callmebot chanify gotify join ncloud notica ntfy pbul pjet pover prowl psafer push pushdeer
    pushed pushme pushplus pushy schan simplepush spush wirepusher wxpusher"""
_SMS = """46elks atalk bulksms bulkvs burstsms clickatell clicksend d7sms elks freemobile httpsms infobip
    kavenegar msgbird nexmo plivo ringc seven sfr sinch smsmanager smsmgr sns telnyx twilio voipms vonage"""
_WEBHOOKS = "apprise form json xml"
# Each also with the "s" that asks for TLS.
_SERVICES = {
    name + tls
    for names in (_MAIL, _CHAT, _PUSH, _SMS, _WEBHOOKS)
    for name in names.split()
    for tls in ("", "s")
}
_RECIPIENTS = "bcc cc channel channels email from name ping reply tags team thread to topic workspace"
_LOGGING_IN = """access api-version apikey auth cto discovery e2ee id key mode pa pass password port
    powerautomate region route routeid rto secret sid sig smtp sp sv token user ver verify version webhook"""
_LOOKS = """avatar avatar_url batch blocks botname click detect emojis expire fields flags footer footer_logo
    format group href icon_url image interval lang language level mdv msgtype overflow preview priority
    silent sound status timestamp tts tz url url_title visibility wrap xtags"""
# Accepted and then ignored, since the referee does its own retrying and reports every failure.
_IGNORED = "optional retry wait"
_OPTIONS = {name for names in (_RECIPIENTS, _LOGGING_IN, _LOOKS, _IGNORED) for name in names.split()}


class BadAddress(FlagplotError):
    """A refused address. Its text goes after "The address" or "Line 2", and never holds a password."""


def parse_address(address: str, local: bool = False) -> dict[str, Any]:
    """An allowed address, as Apprise reads it. Nothing that it names is opened.

    With `local`, it may name the host's own computer or network.
    """
    try:
        from apprise.plugins import url_to_dict
    except ImportError:
        raise FlagplotError(MISSING) from None
    # Its log may quote an address.
    logging.getLogger("apprise").propagate = False
    parts: dict[str, Any] | None = None
    # Each service has its own reader of addresses, and not all of them expect rubbish.
    with suppress(Exception):
        parts = url_to_dict(address)  # type: ignore[no-untyped-call]
    if not parts:
        raise BadAddress("is not an address that Apprise understands.")
    if parts["schema"] not in _SERVICES:
        raise BadAddress(
            f"is for {parts['schema']}://, which Flagplot does not use. "
            "Give an address for mail, a chat, a phone or a webhook."
        )
    for option in parts.get("qsd") or ():
        if option not in _OPTIONS:
            # A stray "&" in a password makes the rest of it look like an option with no value.
            named = f"the option “{option[:20]}”" if parts["qsd"][option] else "an option"
            raise BadAddress(f"has {named}, which a notice may not use. Leave it out.")
    if not local and any(is_local(str(parts.get(key) or "")) for key in ("host", "smtp_host")):
        raise BadAddress(LOCAL)
    return parts
