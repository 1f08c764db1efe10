"""The addresses that the host sees and chooses. Loopback's 127.0.0.x stand in for a computer's adapters."""

import asyncio
import errno
import socket
import sys
import threading
from contextlib import contextmanager

import httpx
import ifaddr
import pytest

from flagplot.kernel import FlagplotError
from flagplot.web import server as serving
from flagplot.web import sockets
from flagplot.web.lan_addresses import LanAddress, lan_addresses
from tests.trust.club import begin, eventually, link

WIFI = LanAddress("127.0.0.2", "Wi-Fi", virtual=False, wireless=True)
VPN = LanAddress("127.0.0.3", "Office", virtual=True, wireless=False)
needs_spare_loopback = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only 127.0.0.1")


def adapter(description, ip, name=None, prefix=24):
    return ifaddr.Adapter(description, description, [ifaddr.IP(ip, prefix, name or description)])


@pytest.mark.parametrize(
    "other",
    [
        adapter("VirtualBox Host-Only Ethernet Adapter", "192.168.99.1", "Ethernet 2"),
        adapter("Ethernet 3", "192.168.56.1"),
        adapter(
            "VMware Virtual Ethernet Adapter for VMnet8", "192.168.40.1", "VMware Network Adapter VMnet8"
        ),
        adapter("Hyper-V Virtual Ethernet Adapter", "192.168.208.1", "vEthernet (WSL)"),
        adapter("TAP-Windows Adapter V9", "10.8.0.6", "Local Area Connection"),
        adapter("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1", "Local Area Connection* 2"),
        adapter("office", "192.168.7.2", prefix=32),
        *(
            adapter(name, "192.168.64.1")
            for name in ("utun4", "bridge100", "vboxnet0", "virbr0", "docker0", "wg0")
        ),
    ],
    ids=lambda other: other.name,
)
@pytest.mark.parametrize(
    "real", [adapter("en0", "10.0.0.5"), adapter("Realtek PCIe GbE", "172.20.1.5", "Ethernet")]
)
def test_a_real_adapter_comes_before_a_vpn_or_a_virtual_machine(monkeypatch, real, other):
    unusable = [adapter("lo", "127.0.0.1"), adapter("Ethernet 4", "169.254.3.4")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [other, *unusable, real])
    found = [(each.ip, each.virtual) for each in lan_addresses()]
    assert found == [(real.ips[0].ip, False), (other.ips[0].ip, True)]


@pytest.fixture
def adapters(monkeypatch):
    for module in ("flagplot.web.server", "flagplot.web.host.network"):
        monkeypatch.setattr(f"{module}.lan_addresses", lambda: [WIFI, VPN])


@contextmanager
def running(folder):
    with sockets.listen("127.0.0.1", 0) as listener:
        server = serving.Server(folder, listener, "")

        def serve():
            with asyncio.Runner(loop_factory=sockets.new_event_loop) as runner:
                runner.run(server.serve([listener]))

        thread = threading.Thread(target=serve)
        thread.start()
        try:
            yield server
        finally:
            server.should_exit = True
            thread.join()


def answers(ip, port):
    with socket.socket() as caller:
        return caller.connect_ex((ip, port)) == 0


@needs_spare_loopback
def test_the_host_lets_a_network_in_and_shuts_it_out_with_no_restart(tmp_path, adapters):
    with begin(tmp_path / "game.flagplot") as game:
        seat = link(game, "runner")
    with running(tmp_path) as server, httpx.Client(trust_env=False, follow_redirects=True, timeout=60) as web:
        page, port = server.own_url + server.site.host_url("network"), server.port
        shown = web.get(page).text
        assert all(words in shown for words in ("127.0.0.2", "Wi-Fi", "Office, probably a VPN"))
        assert not answers(WIFI.ip, port)

        assert "QR code" in web.post(page, data={"address": WIFI.ip}).text
        assert server.site.address == f"http://127.0.0.2:{port}"
        assert "The Runner" in web.get(server.site.address + seat).text

        web.post(page, data={"address": VPN.ip})
        eventually(lambda: answers(VPN.ip, port) and not answers(WIFI.ip, port))
        assert "no address 127.0.0.9" in web.post(page, data={"address": "127.0.0.9"}).text
        assert server.site.address == f"http://127.0.0.3:{port}"

        web.post(page, data={"address": ""})
        eventually(lambda: not answers(VPN.ip, port))
        assert not server.site.reachable


@pytest.fixture
def serve(flagplot, adapters, monkeypatch):
    """`flagplot serve` as far as its announcement, on a socket that is bound and never listens."""

    async def stop(*_):
        pass

    def bound(host, port):
        unheard = socket.socket()
        unheard.bind((host, 0))
        return unheard

    monkeypatch.setattr(serving.Server, "serve", stop)
    monkeypatch.setattr(serving, "listen", bound)
    monkeypatch.setattr(sys, "setswitchinterval", lambda _: None)
    return lambda *options: flagplot("serve", *options)


def test_lan_lists_the_addresses_in_the_terminal_and_takes_a_choice(serve):
    shown = serve("--lan").out
    assert "links use http://127.0.0.2:" in shown
    assert "127.0.0.3        Office, probably a VPN" in shown
    assert "links use http://127.0.0.3:" in serve("--address", VPN.ip).out
    assert "no address 127.0.0.9. It has 127.0.0.2 and 127.0.0.3." in serve("--address", "127.0.0.9").err
    assert "links use http://club.test:80\n" in serve("--lan", "--public-url", "http://club.test:80").out


@needs_spare_loopback
def test_the_hosts_choice_is_used_again_at_the_next_start_while_the_computer_has_it(
    tmp_path, serve, monkeypatch
):
    def choose(ip):
        with monkeypatch.context() as patch:
            patch.setattr(serving.Server, "serve", serving.uvicorn.Server.serve)
            with running(tmp_path) as server:
                page = server.own_url + server.site.host_url("network")
                httpx.post(page, data={"address": ip}, trust_env=False, timeout=60)

    monkeypatch.setattr(serving._SecondListener, "serve", serving.Server.serve)
    choose(VPN.ip)
    for options in ([], ["--lan"]):
        assert "links use http://127.0.0.3:" in serve(tmp_path, *options).out
    assert "links use http://127.0.0.2:" in serve(tmp_path, "--address", WIFI.ip).out
    assert "Only this computer" in serve(tmp_path, "--host", "127.0.0.1").out
    with monkeypatch.context() as patch:
        patch.setattr(serving, "lan_addresses", lambda: [WIFI])
        assert "chose 127.0.0.3, which cannot be used now.\nOnly this computer" in serve(tmp_path).out
    choose("")
    assert "Only this computer" in serve(tmp_path).out


@pytest.mark.parametrize("platform", ["win32", "darwin"])
@pytest.mark.parametrize(("first", "second"), [("127.0.0.1", "0.0.0.0"), ("0.0.0.0", "127.0.0.1")])
def test_a_second_start_never_shares_the_port(monkeypatch, platform, first, second):
    class Socket:
        """These systems refuse only the very same address."""

        def bind(self, address):
            if address == (first, sockets.USUAL_PORT):
                raise OSError(errno.EADDRINUSE, "In use")
            self.address = address
            return self

        __enter__ = lambda self: self  # noqa: E731
        __exit__ = setsockopt = lambda *_: None

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        patch.setattr(socket, "socket", Socket)
        patch.setattr(socket, "create_server", lambda address, **_: Socket().bind(address))
        assert sockets.listen(second, None).address == (second, sockets.USUAL_PORT + 1)
        with pytest.raises(FlagplotError, match="another Flagplot"):
            sockets.listen(second, sockets.USUAL_PORT)


@pytest.mark.skipif(sys.platform != "win32", reason="Windows's event loop; test_wine.py runs it")
def test_one_failed_accept_does_not_close_the_listener(tmp_path, monkeypatch):
    accept, failures = asyncio.IocpProactor.accept, [OSError(22, "The name is no longer available", None, 64)]

    def failing_once(proactor, listener):
        if not failures:
            return accept(proactor, listener)
        failed = asyncio.get_running_loop().create_future()
        failed.set_exception(failures.pop())
        return failed

    monkeypatch.setattr(asyncio.IocpProactor, "accept", failing_once)
    with running(tmp_path) as server:
        eventually(lambda: not failures)
        assert httpx.get(server.own_url, trust_env=False, timeout=60).status_code == 200
