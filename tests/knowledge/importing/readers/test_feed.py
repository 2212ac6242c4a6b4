import pytest

from knowledge.importing.readers import Unreadable, read
from tests.knowledge.importing.files import read_one, rss

ATOM = """<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom"><title>Log</title><link href="https://example.org/"/>
<entry><id>urn:post:1</id><title type="html">Caf&amp;eacute; &amp;amp; co</title><link href="/cafe"/>
<summary>Short.</summary>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>In België.</p><p hidden="">No.</p></div></content>
</entry></feed>"""


def test_each_entry_is_a_document_with_its_link():
    readings = read(
        rss(("Tides", "<p>Twice a day.</p>"), ("Locks", "Slow.<i style='display:none'>No.</i>")), name="a.xml"
    )
    assert [(each.title, each.url, each.markdown) for each in readings] == [
        ("Tides", "https://blog.example.org/tides", "Twice a day."),
        ("Locks", "https://blog.example.org/locks", "Slow."),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_atom_gives_the_full_text(encoding):
    reading = read_one(ATOM.encode(encoding), "feed.atom")
    assert (reading.title, reading.url, reading.markdown) == ("Café & co", "https://example.org/cafe", "In België.")


def test_a_feed_is_known_even_when_served_as_a_page():
    assert read(rss(("Tides", "Text.")), name="feed", media_type="text/html")[0].title == "Tides"


@pytest.mark.parametrize(
    ("data", "cause"), [(b"<urlset/>", "not an RSS"), (rss(), "no entries"), (rss(("A", "Text."))[:-30], "damaged")]
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data, name="a.xml")
