"""Each kind of misreading, in each format where it can occur."""

import json
from pathlib import Path

import pytest

from knowledge.importing.readers import SUFFIXES, Unreadable, read
from tests.knowledge.importing.files import quotable_lines, read_one, rss, wordpress_export, wordpress_post

REPORTED = Path(__file__).parent / "reported"
HOLDING_MARKDOWN = {
    "a.md": str,
    "a.mdx": str,
    "a.ipynb": lambda text: json.dumps({"cells": [{"cell_type": "markdown", "source": text}]}),
    "cv.json": lambda text: json.dumps({"basics": {"summary": text}}),
}
HOLDING_HTML = HOLDING_MARKDOWN | {
    "a.html": str,
    "a.rss": lambda html: rss(("Post", html)),
    "blog.xml": lambda html: wordpress_export(wordpress_post(html)),
}
SKILLS = "<table><tr><td></td><td>Beginner</td><td>Expert</td></tr><tr><td>Kotlin</td><td></td><td>x</td></tr></table>"


@pytest.mark.parametrize("case", sorted(path.name for path in REPORTED.iterdir()))
def test_a_file_like_those_that_other_importers_misread(case):
    expected = json.loads((REPORTED / case / "expect.json").read_text())
    files = [path for path in (REPORTED / case).rglob("*") if path.suffix in SUFFIXES and path.name != "expect.json"]
    readings = [reading for path in files for reading in read(path.read_bytes(), name=path.name)]
    quotable = "\n".join(line for reading in readings for line in quotable_lines(reading))
    assert [words for words in expected["must_hold"] if words not in quotable] == []
    unwanted = expected.get("must_not_hold", []) + expected.get("answer_must_not_hold", [])
    assert [words for words in unwanted if words in quotable] == []


@pytest.mark.parametrize("name", HOLDING_HTML)
@pytest.mark.parametrize(
    ("html", "lines"),
    [
        ("<p>It does 10<sup>7</sup> events.</p>", ["It does 10⁷ events."]),
        ("<p>It is <math><msup><mn>10</mn><mn>7</mn></msup></math>.</p>", ["It is 10⁷."]),
        ("<p>Rate <del>560</del> 720.<!-- Ask 900. --></p>", ["Rate 720."]),
        ('<p>Rate <span style="text-decoration: line-through">560</span> 720.</p>', ["Rate 720."]),
        ('<ul><li><input type="checkbox" checked> Rust<li><input type="checkbox"> Go</ul>', ["Rust", "[ ] Go"]),
        (SKILLS, ["Beginner · Expert", "Kotlin · Expert: x"]),
        ("<p>Long-<br>term work.</p>", ["Long-term work."]),
        ("<article><p>A fine pilot.</p><footer>Kim</footer></article>", ["A fine pilot.", "Kim"]),
    ],
)
def test_html_keeps_its_meaning(name, html, lines):
    assert quotable_lines(read_one(HOLDING_HTML[name](html), name)) == lines


@pytest.mark.parametrize("name", HOLDING_HTML)
def test_a_style_sheet_strikes_out(name):
    sheet = ".old { text-decoration: line-through }"
    html = f'<style>{f"{{`{sheet}`}}" if name == "a.mdx" else sheet}</style><p>Rate <b class="old">560</b> 720.</p>'
    assert quotable_lines(read_one(HOLDING_HTML[name](html), name)) == ["Rate 720."]


@pytest.mark.parametrize("name", HOLDING_HTML)
def test_a_footnotes_mark_stays_apart_and_its_note_stays(name):
    html = '<p>I saved 40<a href="#fn1">1</a> hours.</p><p id="fn1">An estimate.</p>'
    sentence, note = quotable_lines(read_one(HOLDING_HTML[name](html), name))
    assert (sentence.replace("¹", ""), note) == ("I saved 40 hours.", "An estimate.")


@pytest.mark.parametrize("name", HOLDING_MARKDOWN)
@pytest.mark.parametrize(
    ("markdown", "lines"),
    [
        ("Rate ~~560~~ 720. {% comment %}Ask 900.{% endcomment %}", ["Rate 720."]),
        ("I saved 40[^1] hours.\n\nMore.\n\n[^1]: An estimate.", ["I saved 40 hours.", "An estimate.", "More."]),
        ("- [ ] Go\n- [x] Rust", ["[ ] Go", "Rust"]),
        ("|Skill|Some|Much|\n|-|-|-|\n|Kotlin||x|", ["Skill · Some · Much", "Kotlin · Much: x"]),
        ("It is $a*b*c$.", ["It is $a*b*c$."]),
    ],
)
def test_markdown_keeps_its_meaning(name, markdown, lines):
    if name == "a.mdx":
        markdown = markdown.replace("{% comment %}", "{/*").replace("{% endcomment %}", "*/}")
    assert quotable_lines(read_one(HOLDING_MARKDOWN[name](markdown), name)) == lines


@pytest.mark.parametrize(
    ("charset", "text"), [("iso-8859-2", "Łódź"), ("shift_jis", "東京"), ("koi8-r", "Привет"), ("iso-8859-15", "720 €")]
)
def test_a_declared_charset_counts(charset, text):
    feed = rss(("Post", text)).decode().replace('"1.0"?', f'"1.0" encoding="{charset}"?')
    assert read_one(feed.encode(charset), "a.rss").markdown == text
    assert read_one(f'<meta charset="{charset}"><p>{text}'.encode(charset), "a.html").markdown == text
    assert read(f"<p>{text}".encode(charset), name="a.html", charset=charset)[0].markdown == text


def test_a_feeds_address_is_the_base_of_its_links():
    feed = rss(("Post", '<a href="../map">Map</a>')).replace(b"https://blog.example.org/", b"2024/")
    (reading,) = read(feed, name="feed.xml", url="https://example.org/blog/feed.xml")
    assert reading.url == "https://example.org/blog/2024/post"
    assert reading.markdown == "[Map](https://example.org/blog/map)"


@pytest.mark.parametrize(
    ("name", "text", "limit"),
    [
        ("a.html", "<div>" * 5000 + "x", "200 levels"),
        ("a.html", "<div>" * 100 + "<p>x" * 1000, "1,000"),
        ("a.html", "<ul><li>x" * 45, "40 levels"),
        ("a.md", ">" * 500 + " x", "40 levels"),
        ("a.html", "<table><tr>" + "<td>x" * 501, "500 columns"),
        ("a.md", "|a" * 501 + "\n" + "|-" * 501, "500 columns"),
        ("a.md", "|a" * 400 + "\n" + "|-" * 400 + "\n|x" * 60, "5,000"),
    ],
    ids=lambda value: value[:12],
)
def test_what_would_take_long_is_refused_with_its_limit(name, text, limit):
    with pytest.raises(Unreadable, match=f"limit of {limit}"):
        read_one(text, name)


@pytest.mark.parametrize("name", HOLDING_HTML)
def test_a_pile_of_accents_is_thinned(name):
    (line,) = quotable_lines(read_one(HOLDING_HTML[name]("Pile" + "\u0301\u0316" * 5000 + " ends."), name))
    assert line.endswith(" ends.") and len(line) < 50
