"""This computer's network addresses, with the one that phones most likely reach first."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Adapters as Windows describes them, and then as Linux and macOS name them.
_VIRTUAL = re.compile(
    r"virtual|vmware|hyper-v|vethernet|parallels|docker|wsl|vpn|tunnel|wintun|wireguard|tailscale|zerotier"
    r"|hamachi|nordlynx|anyconnect|pangp|fortinet|warp|bluetooth|loopback"
    r"|^(tap|u?tun|wg|zt|ppp|ipsec|gpd|cscotun|vboxnet|vmnet|vmenet|vnic|virbr|veth|br-|bridge1|lx[cd]br|cni)",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"wi-?fi|wireless|wlan|802\.11|^wl", re.IGNORECASE)
# VirtualBox's host-only network, and the range that Tailscale and other VPNs use.
_VIRTUAL_NETWORKS = (IPv4Network("192.168.56.0/24"), IPv4Network("100.64.0.0/10"))
# Home routers usually give 192.168.x, and containers take 172.x.
_RANK_BY_FIRST_NUMBER = {192: 0, 10: 1, 172: 3}


@dataclass(frozen=True)
class LanAddress:
    ip: str
    adapter: str
    virtual: bool
    wireless: bool

    @property
    def label(self) -> str:
        return f"{self.adapter}, probably a VPN or a virtual machine" if self.virtual else self.adapter


def _rank(address: LanAddress) -> tuple[bool, bool, int]:
    return address.virtual, not address.wireless, _RANK_BY_FIRST_NUMBER.get(int(address.ip.split(".")[0]), 2)


def lan_addresses() -> list[LanAddress]:
    found = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if not isinstance(each.ip, str):
                continue
            ip = IPv4Address(each.ip)
            if ip.is_loopback or ip.is_link_local or ip.is_unspecified:
                continue
            # On Windows the adapter has its maker's description, and the address the name in Settings.
            names = (adapter.nice_name, each.nice_name)
            virtual = (
                any(map(_VIRTUAL.search, names))
                or any(ip in network for network in _VIRTUAL_NETWORKS)
                or each.network_prefix == 32
            )
            found.append(LanAddress(each.ip, each.nice_name, virtual, any(map(_WIRELESS.search, names))))
    return sorted(found, key=_rank)
