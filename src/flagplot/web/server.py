"""Starting the server, the address that players' links use, and the host's link."""

import asyncio
import ipaddress
import socket
import sys
import threading
import webbrowser
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import uvicorn

from flagplot.kernel import FlagplotError, listed
from flagplot.web.app import create_app
from flagplot.web.folder import Folder
from flagplot.web.lan_addresses import lan_addresses
from flagplot.web.site import AddressChoice, Site
from flagplot.web.sockets import EVERY_ADDRESS, LOOPBACK, listen, new_event_loop

# In the folder of campaigns: the address that the host last chose on the page.
_REMEMBERED = ".network"
_WILDCARDS = {EVERY_ADDRESS: LOOPBACK, "::": "::1"}
_OPTIONS: dict[str, Any] = {
    "access_log": False,
    "log_config": None,
    "server_header": False,
    "ws": "none",
    "timeout_graceful_shutdown": 5,
}


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _validated(public_url: str) -> str:
    try:
        parts = urlsplit(public_url)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.path.strip("/") or parts.query:
        raise FlagplotError(
            "A public URL is a site's address with no path, such as https://games.example.org"
        )
    return f"{parts.scheme}://{parts.netloc}"


class _SecondListener(uvicorn.Server):
    """The same application on one more address. Signals are left to the main server."""

    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()


class Server(uvicorn.Server):
    """The referee on a listening socket. One that listens on loopback can let a network in as it runs."""

    def __init__(self, folder: Path, listener: socket.socket, public_url: str) -> None:
        bound, self.port = listener.getsockname()[:2]
        self.own_url = _url(_WILDCARDS.get(bound, bound), self.port)
        self.site = Site(Folder(folder), public_url or self.own_url, reachable=bool(public_url))
        self._listeners: dict[_SecondListener, asyncio.Task[None]] = {}
        super().__init__(uvicorn.Config(create_app(self.site), **_OPTIONS))
        if public_url:
            return
        private = ipaddress.ip_address(bound).is_loopback
        if private or bound in _WILDCARDS:
            self.site.choice = AddressChoice(self._choose, can_be_private=private)
        else:
            self.site.reachable = True
        if bound in _WILDCARDS and (found := lan_addresses()):
            self.use_address(found[0].ip)

    def _choose(self, ip: str) -> None:
        self.use_address(ip)
        # The choice holds for now even where it cannot be written.
        with suppress(OSError):
            (self.site.folder.path / _REMEMBERED).write_text(ip, "ascii")

    def resume_choice(self) -> None:
        """Use the address that the host last chose, so that the players' cards still work."""
        ip = ""
        with suppress(OSError):
            ip = (self.site.folder.path / _REMEMBERED).read_text("ascii", "replace").strip()
        if ip and self.site.choice:
            try:
                self.use_address(ip)
            except FlagplotError:
                self.site.choice.lost = ip

    def use_address(self, ip: str) -> None:
        """Put one of this computer's addresses in new links, and listen there. "" lets nobody else in."""
        choice, known = self.site.choice, [each.ip for each in lan_addresses()]
        assert choice
        if ip not in known and (ip or not choice.can_be_private):
            has = f"It has {listed(known)}." if known else "It is on no network."
            raise FlagplotError(f"This computer has no address {ip}. {has}")
        if choice.can_be_private and ip != choice.chosen:
            listener = listen(ip, self.port) if ip else None
            self._close_second_listeners()
            if listener:
                second = _SecondListener(uvicorn.Config(self.config.app, lifespan="off", **_OPTIONS))
                self._listeners[second] = asyncio.create_task(second.serve([listener]))
        choice.chosen, choice.lost = ip, ""
        self.site.address, self.site.reachable = _url(ip, self.port) if ip else self.own_url, bool(ip)

    def _close_second_listeners(self) -> None:
        for second in self._listeners:
            second.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._close_second_listeners()
        await asyncio.gather(*self._listeners.values())
        await super().shutdown(sockets)


def _who_can_reach(site: Site) -> list[str]:
    if not site.choice:
        return [f"Players' links use {site.address}"]
    lines = [f"Last time you chose {lost}, which cannot be used now."] if (lost := site.choice.lost) else []
    if not site.reachable and site.choice.can_be_private:
        return [*lines, "Only this computer can reach it. To let others in, choose a network on your page."]
    if not site.reachable:
        return [*lines, "This computer is on no network. Join one, and then choose it on your page."]
    lines.append(f"Players' links use {site.address}")
    if site.choice.can_be_private:
        return [*lines, "That network can reach it, as you chose last time. Your page can shut it out."]
    if len(found := lan_addresses()) > 1:
        lines.append("If phones cannot reach that, choose another on your page, or with --address:")
        lines += [f"    {each.ip:<17}{each.label}" for each in found]
    return lines


async def _serve(server: Server, listener: socket.socket, resume: bool, open_browser: bool) -> None:
    if resume:
        server.resume_choice()
    link = server.own_url + server.site.host_url()
    print(f"The referee is running. Your link as host, to keep to yourself:\n\n    {link}\n")
    print(*_who_can_reach(server.site), f"Campaigns are kept in {server.site.folder.path}", sep="\n")
    print("Keep this window open while you play. Press Ctrl-C to stop.", flush=True)
    if open_browser and sys.stdout.isatty():
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    await server.serve([listener])


def run(
    folder: Path, host: str, port: int | None, public_url: str, open_browser: bool, address: str = ""
) -> None:
    """Serve until Ctrl-C. With no `host`, listen on loopback and on the address that was last chosen.

    `address` is the one of this computer's to put in links.
    """
    public_url = public_url and _validated(public_url)
    if public_url and address:
        raise FlagplotError("Give --address or --public-url, but not both.")
    if not folder.is_dir():
        raise FlagplotError(f"There is no folder {folder}.")
    if address and host not in _WILDCARDS:
        raise FlagplotError("Give --address or --host, but not both.")
    with listen(host or LOOPBACK, port) as listener:
        server = Server(folder.resolve(), listener, public_url)
        if address:
            server.use_address(address)
        resume = not address and host in ("", *_WILDCARDS)
        # A bot's thread gives way to a page's sooner than Python's usual 5 ms.
        sys.setswitchinterval(0.001)
        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(_serve(server, listener, resume, open_browser))
