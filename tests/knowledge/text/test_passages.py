import pytest
from hypothesis import given
from hypothesis import strategies as st

from knowledge.text.passages import PASSAGE_CHARS, SENTENCE_CHARS, cut_passages, passage_sentences

LONG = "The tide model was rewritten over one winter, and it has run every ten minutes since then."


def texts(markdown):
    return [passage.text for passage in cut_passages(markdown)]


def letters(text):
    return "".join(filter(str.isalnum, text))


def test_a_passage_has_the_path_of_its_headings_and_never_crosses_one():
    passages = cut_passages("Intro.\n\n# CV\n\n## Work\n\n### Kade\n\nBuilt quays.\n\n## Study\n\nRead law.")
    assert [(p.section, p.text) for p in passages] == [
        ("", "Intro."),
        ("CV / Work / Kade", "Built quays."),
        ("CV / Study", "Read law."),
    ]


def test_markdown_marks_are_left_out():
    markdown = "> I **built** [the `tide`\n> model](https://example.org/x) &amp; ![a chart](c.png) _more_."
    assert texts(markdown) == ["I built the tide model & more."]


def test_a_date_line_joins_its_list_and_each_item_is_a_sentence():
    [text] = texts("2019–2022\n\n- Led the team\n  - of six\n\n- Cut costs. Twice.")
    assert passage_sentences(text) == ("2019–2022", "Led the team", "of six", "Cut costs.", "Twice.")


def test_paragraphs_stay_apart_but_a_short_last_one_joins_the_one_before():
    assert texts(f"{LONG}\n\n{LONG}\n\nMarch 2021") == [LONG, f"{LONG}\nMarch 2021"]


@pytest.mark.parametrize(
    "table",
    [
        "| Tool | Years |\n|---|---|\n| Go | 3 |\n| SQL | |",
        "<table><tr><th>Tool<th>Years<tr><td><p>Go</p></td><td>3</td></tr><tr><td>SQL</td><td></td></tr></table>",
    ],
)
def test_a_table_row_keeps_its_cells_together(table):
    assert texts(table) == ["Tool · Years\nGo · 3\nSQL"]


@pytest.mark.parametrize(
    "markdown",
    [
        "---\ntitle: secret\n---\nShown.",
        "\ufeff---\r\ntitle: [secret\r\n---\r\nShown.",
        "+++\ntitle = 'secret'\n+++\nShown.",
        "<!-- secret\n\nsecret -->\n\nShown.",
        "Shown.<!-- secret -->",
        "Shown.\n\n<!-- secret, never closed\n\nsecret",
        "<div>Shown.<![secret]></div>",
        "<script>secret()</script>\n\n<style>.secret {}</style>\n\nShown.",
        "<div hidden>\n\n# secret\n\n<div>secret</div>\n\nsecret\n\n</div>\n\nShown.",
        'Shown.<span style="color: red; DISPLAY : none">secret</span>',
        '<p style="font-size:0px">secret</p><p style="opacity:0.8">Shown.</p>',
        '<p style="position:absolute;left:-9999px">secret</p><p class="sr-only">secret</p>\n\nShown.',
        "[secret]: https://example.org/secret 'secret'\n[//]: # (secret)\n\nShown.",
        "{% comment %}\nsecret\n\nsecret\n{% endcomment %}\nShown.{{ page.secret }}",
        '{{< figure src="secret" >}}{{% secret %}}{% include secret.html %}Shown.{: .secret}',
        'Shown.\n{.wide style="secret: 1;"}',
        "~~secret~~ Shown.",
        "Shown.\U000e0073\U000e0065",
    ],
)
def test_what_a_reader_does_not_see_is_no_passage(markdown):
    assert [(p.section, p.text) for p in cut_passages(markdown)] == [("", "Shown.")]


def test_code_keeps_what_looks_like_a_tag():
    assert texts("Use `{{ name }}` or `<b>`.\n\n```\n<!-- a -->\n{% b %}\n```") == [
        "Use {{ name }} or <b>.\n<!-- a -->\n{% b %}"
    ]


def test_text_between_two_rules_is_not_front_matter():
    assert texts("---\n\nFirst.\n\n---\n\nSecond.") == ["First.\nSecond."]


def test_a_heading_with_nothing_under_it_keeps_its_text():
    passages = cut_passages("# Jobs\n## Pilot at Kade\n## Mate at Sluis")
    assert [(p.section, p.text) for p in passages] == [("Jobs", "Pilot at Kade"), ("Jobs", "Mate at Sluis")]


def test_a_long_paragraph_is_cut_between_sentences():
    pieces = texts(" ".join([LONG] * 13))
    assert max(map(len, pieces)) <= PASSAGE_CHARS
    assert [sentence for piece in pieces for sentence in passage_sentences(piece)] == [LONG] * 13


def test_a_lead_in_stays_with_its_list_and_heads_the_rest_of_a_long_one():
    items = [f"Piloted tanker number {number} into port" for number in range(20)]
    intro, start, rest = cut_passages(f"# CV\n\n{LONG} I have never:\n\n- " + "\n- ".join(items))
    assert (intro.text, start.section, rest.section) == (LONG, "CV", "CV / I have never:")
    assert f"{start.text}\n{rest.text}".split("\n") == ["I have never:", *items]


def test_dutch_abbreviations_end_no_sentence():
    [text] = texts("Dr. J. de Vries bespaarde ca. 1,2 mln. euro, o.a. bij Kade B.V. in Delft. Daarna ging ze weg.")
    assert len(passage_sentences(text)) == 2


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["\n\n", "\n\n- ", "\n\n> ", " ", ". "]),
            st.sampled_from([LONG, "Café", "**bold**", "x" * 1700, "and so on " * 120 + "forth"]),
        ),
        max_size=15,
    )
)
def test_passages_are_bounded_and_keep_every_letter_in_order(parts):
    markdown = "Start" + "".join(mark + text for mark, text in parts)
    pieces = texts(markdown)
    assert letters("".join(pieces)) == letters(markdown)
    assert all(0 < len(piece) <= SENTENCE_CHARS for piece in pieces)


@given(st.lists(st.sampled_from([*"<>![]-#|`{}%\n &;/a.", "<td>", "</p>", "<h1>", "</h2>", "<![", "<pre>", "é"])))
def test_any_markup_gives_passages_that_have_sentences(fragments):
    assert all(passage_sentences(text) for text in texts("".join(fragments)))


def test_an_item_with_sub_items_shares_no_passage_with_the_next():
    work = " ".join([LONG] * 3)
    markdown = f"- Clerk\n- Pilot\n  - Ships\n    - {work}\n- Planner\n  - {work}\n- Cook\n- Baker"
    assert texts(markdown) == ["Clerk", f"Pilot\nShips\n{work}", f"Planner\n{work}", "Cook\nBaker"]


def test_a_lead_in_and_a_long_item_head_their_later_passages():
    markdown = "What I never did:\n\n- Sailing\n  - Alone\n- Modelling\n" + f"  - {LONG}\n" * 8 + f"\n{LONG}"
    assert [passage.section for passage in cut_passages(markdown)] == [
        "",
        "What I never did:",
        "What I never did: / Modelling",
        "",
    ]
