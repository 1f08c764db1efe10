"""Keeps a notice from reaching the host's own computer or network.

The check is on the connection itself, because a name or a redirect can lead anywhere.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from ipaddress import ip_address
from typing import Any

_thread = threading.local()


def is_local(host: str) -> bool:
    """Whether a host is plainly not on the internet. No name is looked up.

    >>> [is_local(each) for each in ("localhost", "printer.local", "192.168.1.9", "[::1]", "example.org")]
    [True, True, True, True, False]
    """
    try:
        ip = ip_address(host.strip("[]"))
    except ValueError:
        return host.lower().rstrip(".").rpartition(".")[2] in ("localhost", "local", "lan", "internal")
    return not (getattr(ip, "ipv4_mapped", None) or ip).is_global


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "socket.connect" and (refused := getattr(_thread, "refused", None)) is not None:
        address = arguments[1]
        if isinstance(address, tuple) and is_local(address[0]):
            refused.append(address[0])
            raise PermissionError("A notice may not go to this computer's own network.")


@cache
def _watch_connections() -> None:
    sys.addaudithook(_audit)


@contextmanager
def public_only() -> Iterator[list[str]]:
    """Refuse this thread's connections to local hosts. The list gains each that was refused."""
    _watch_connections()
    refused: list[str] = []
    _thread.refused = refused
    try:
        yield refused
    finally:
        _thread.refused = None
