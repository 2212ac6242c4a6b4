import pytest

from twin_site.address import address_of
from twin_site.environment import origin


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("https://Example.org:443/", "https://example.org"),
        ("http://example.org:80", "http://example.org"),
        ("https://example.org:80", "https://example.org:80"),
        ("https://twin.straße.example:8443", "https://twin.xn--strae-oqa.example:8443"),
        ("http://[::80]", "http://[::80]"),
        ("", ""),
    ],
)
def test_an_origin_is_kept_as_a_browser_sends_it(typed, sent):
    assert origin(typed) == sent


@pytest.mark.parametrize(("host", "name"), [("0.0.0.0", "127.0.0.1"), ("::", "[::1]"), ("localhost", "localhost")])
def test_links_name_an_address_on_which_the_twin_listens(host, name):
    assert address_of(host, 8430) == f"http://{name}:8430"
