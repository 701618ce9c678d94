"""Arithmetic on addresses. Nothing here opens a socket."""

from ipaddress import IPv4Address, IPv6Address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dehall.images.addresses import is_public

PRIVATE = """0.0.0.0 0.1.2.3 10.1.2.3 100.64.0.1 127.0.0.1 127.9.9.9 169.254.1.1 172.16.0.1 192.168.1.1
192.0.0.100 192.0.2.1 192.88.99.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
:: ::1 fe80::1 fe80::1%eth0 fec0::1 fd00::1 ff0e::1 2001:db8::1 100::1 ::127.0.0.1 ::ffff:127.0.0.1
::ffff:0:10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::a00:1 2002:7f00:1::
2001:0:a00:1::1 2600::5efe:10.0.0.1""".split()


@pytest.mark.parametrize("address", PRIVATE)
def test_not_public(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["11.2.3.4", "172.32.0.1", "2600::1", "64:ff9b::11.2.3.4"])
def test_public(address):
    assert is_public(address)


@given(st.ip_addresses(v=4), st.sampled_from(["::ffff:0:0", "64:ff9b::"]))
def test_an_ipv4_address_inside_an_ipv6_one_is_judged_as_itself(address: IPv4Address, prefix):
    assert is_public(str(IPv6Address(prefix) + int(address))) == is_public(str(address))
