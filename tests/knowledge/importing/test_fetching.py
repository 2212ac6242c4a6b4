import gzip
import socket
import time

import pytest

from knowledge.importing import fetching
from knowledge.importing.fetching import fetch, is_public
from knowledge.importing.readers.base import MAX_FILE_BYTES, Unreadable
from tests.support.web_site import web_site


@pytest.fixture
def site():
    with web_site() as site:
        yield site


@pytest.fixture
def inner_site(site, monkeypatch):
    """A second server on loopback. For this test the first one counts as public, and this one does not."""
    monkeypatch.setattr(fetching, "is_public", lambda address: address == "127.0.0.1")
    with web_site("127.0.0.2", site.server_port) as inner:
        yield inner


@pytest.mark.parametrize(
    "address",
    "127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 192.0.0.100 224.0.0.1 255.255.255.255 "
    ":: ::1 fe80::1 fc00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::".split(),
)
def test_addresses_that_are_not_public(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "172.32.0.1", "2606:2800:220::1", "64:ff9b::5db8:d822"])
def test_addresses_that_are_public(address):
    assert is_public(address)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "127.1", "2130706433"])
def test_loopback_is_refused_under_any_name(site, host):
    with pytest.raises(Unreadable, match="private or local"):
        fetch(f"http://{host}:{site.server_port}/", allow_private=False)
    assert site.requests == []


def test_a_redirect_cannot_lead_inside(site, inner_site):
    with pytest.raises(Unreadable, match="private or local"):
        fetch(site.redirect("/go", inner_site.put("/", b"Inside.")), allow_private=False)
    assert (site.requests, inner_site.requests) == (["/go"], [])


def test_a_name_that_changes_its_address_cannot_lead_inside(site, inner_site, monkeypatch):
    answers, look_up = iter(["127.0.0.1"]), socket.getaddrinfo

    def rebinding(host, *arguments, **options):
        return look_up(next(answers, "127.0.0.2") if host == "blog.test" else host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", rebinding)
    site.put("/", b"Outside.")
    assert fetch(f"http://blog.test:{site.server_port}/", allow_private=False).data == b"Outside."
    assert inner_site.requests == []


def test_redirects_accents_and_compression(site):
    site.put("/caf%C3%A9?a=1", gzip.compress(b"Text."), "Text/Plain; charset=utf-8", **{"Content-Encoding": "gzip"})
    download = fetch(site.redirect("/old", "/café?a=1".encode().decode("latin-1")), allow_private=True)
    assert (download.url, download.media_type, download.data) == (f"{site.url}/café?a=1", "text/plain", b"Text.")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((404, {}, b""), "answered 404"),
        ((302, {"Location": "/"}, b""), "redirects more than"),
        ((302, {"Location": "file:///nothing"}, b""), "Only http and https"),
        ((302, {"Location": "http://[broken"}, b""), "not a valid web address"),
        ((200, {"Content-Length": MAX_FILE_BYTES + 1}, b""), "20 MB"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(MAX_FILE_BYTES + 1))), "20 MB"),
        ((200, {"Content-Length": 100}, b"Half"), "broke off"),
    ],
)
def test_a_bad_answer_names_its_cause(site, answer, cause):
    site.pages["/"] = answer
    with pytest.raises(Unreadable, match=cause):
        fetch(site.url, allow_private=True)


def test_a_site_without_tls_is_no_secure_site(site):
    with pytest.raises(Unreadable, match="secure connection"):
        fetch(site.url.replace("http:", "https:"), allow_private=True)


@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\nHeader: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_a_dripping_server_is_cut_off(site, monkeypatch, start):
    def drip(output):
        output.write(start)
        while True:
            output.write(b"a")
            time.sleep(0.02)

    monkeypatch.setattr(fetching, "MAX_SECONDS", 0.3)
    site.pages["/"] = drip
    with pytest.raises(Unreadable, match="longer than the limit"):
        fetch(site.url, allow_private=True)
