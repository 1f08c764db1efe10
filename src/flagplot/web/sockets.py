"""Opening the server's port, and accepting connections on it, on each operating system."""

import asyncio
import errno
import socket
import sys
from typing import Any

from flagplot.kernel import FlagplotError

USUAL_PORT = 8898
LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
# Windows gives 10013 for a port that Hyper-V has reserved, or that another program holds exclusively.
_PORT_TAKEN = (errno.EADDRINUSE, errno.EACCES, 10013)


def _require_unshared(host: str, port: int) -> None:
    """Windows and macOS let one server have a port on 127.0.0.1 while another has it on 0.0.0.0."""
    other = {LOOPBACK: EVERY_ADDRESS, EVERY_ADDRESS: LOOPBACK}.get(host)
    if other and port and sys.platform != "linux":
        # It never listens, so no firewall asks about it.
        with socket.socket() as probe:
            if sys.platform != "win32":
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((other, port))


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket on this port, or with None on the first free one from the usual port."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    ports = range(USUAL_PORT, USUAL_PORT + 200) if port is None else [port]
    for each in ports:
        try:
            _require_unshared(host, each)
            listener = socket.create_server((host, each), family=family, backlog=1024)
        except (OSError, TypeError, ValueError) as error:
            code = getattr(error, "errno", None)
            if code not in _PORT_TAKEN or each == ports[-1]:
                cause = "another program, or another Flagplot, has it." if code == errno.EADDRINUSE else error
                raise FlagplotError(f"The referee cannot listen on {host}, port {each}: {cause}") from error
        else:
            # Connections inherit this. Without it, each reply waits 40 ms between its head and its body.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise AssertionError


if sys.platform == "win32":

    class _RetryingProactor(asyncio.IocpProactor):
        """Python's own closes the listener for good when one accept fails (CPython issue 93821)."""

        def accept(self, listener: socket.socket) -> Any:
            return asyncio.ensure_future(self._accept(listener))

        async def _accept(self, listener: socket.socket) -> Any:
            while True:
                try:
                    return await super().accept(listener)
                except OSError:
                    if listener.fileno() == -1:
                        raise
                    await asyncio.sleep(0.01)

    def _log_unless_disconnected(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """A phone that leaves the Wi-Fi is no news. 64 is Windows's "network name no longer available"."""
        error = context.get("exception")
        if not isinstance(error, ConnectionError) and getattr(error, "winerror", None) != 64:
            loop.default_exception_handler(context)

    def new_event_loop() -> asyncio.AbstractEventLoop:
        """Not the selector loop, which on Windows fails beyond 512 connections."""
        loop = asyncio.ProactorEventLoop(_RetryingProactor())
        loop.set_exception_handler(_log_unless_disconnected)
        return loop

else:
    new_event_loop = asyncio.new_event_loop
