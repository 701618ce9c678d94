"""Which addresses a stranger's URL may lead to."""

from ipaddress import IPv4Address, IPv4Network, IPv6Network, ip_address

_GLOBAL_UNICAST = IPv6Network("2000::/3")
_CARRIES_IPV4 = (IPv6Network("::ffff:0:0/96"), IPv6Network("64:ff9b::/96"))
_ISATAP_MARKS = (b"\x00\x00\x5e\xfe", b"\x02\x00\x5e\xfe")
# `is_global` passes these, on some Python versions or all: protocol assignments, 6to4 relays, Azure's host.
_INTERNAL = (IPv4Network("192.0.0.0/24"), IPv4Network("192.88.99.0/24"), IPv4Network("168.63.129.16/32"))


def is_public(text: str) -> bool:
    """Whether an IP address belongs to one host on the open internet."""
    address = ip_address(text)
    if isinstance(address, IPv4Address):
        return address.is_global and not address.is_multicast and not any(address in n for n in _INTERNAL)
    if any(address in network for network in _CARRIES_IPV4):
        return is_public(str(IPv4Address(address.packed[-4:])))
    tunnelled = address.sixtofour or address.teredo or address.packed[8:12] in _ISATAP_MARKS
    return address in _GLOBAL_UNICAST and address.is_global and not tunnelled
