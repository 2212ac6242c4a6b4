"""What a reply quotes, on keywords alone."""

import pytest

from knowledge.snapshot import from_folder

FILLER = " ".join(f"The tide table of week {week} was printed and sent to all of the skippers." for week in range(5))


@pytest.fixture
def quotes(tmp_path, settings):
    settings.TWIN_EMBEDDING_MODEL = "none"

    def ask(question, *, max_chars=900, **documents):
        for name, markdown in documents.items():
            (tmp_path / f"{name}.md").write_text(markdown, encoding="utf-8")
        return [quote.text for quote in from_folder(tmp_path, owner="Ada Kade").quotes(question, max_chars=max_chars)]

    return ask


def test_a_denying_heading_comes_along(quotes):
    page = "# About\n\n## Things I have never done\n\n- Sailed across the Atlantic"
    assert quotes("Has she sailed?", about=page) == ["Things I have never done:\nSailed across the Atlantic"]


def test_an_item_keeps_the_dates_of_its_job(quotes):
    page = f"# CV\n\n## Pilot, Havenwacht\n\n2016–2019\n\n- Led the dredging crew\n- {FILLER}"
    assert quotes("dredging", max_chars=100, cv=page) == ["2016–2019\nLed the dredging crew"]


def test_a_question_in_a_document_comes_with_its_answer(quotes):
    page = f"# Notes\n\n{FILLER} Do I take dredging work? Not any more."
    assert quotes("dredging", max_chars=45, notes=page) == ["Do I take dredging work? Not any more."]


def test_what_two_pages_both_say_is_quoted_once(quotes):
    said = "I chaired the dredging session in 2024."
    assert quotes("dredging", one=f"# One\n\n{said}", two=f"# Two\n\n{said}") == [said]


@pytest.mark.parametrize(
    "worse",
    [
        "---\ntitle: News\ndate: 2014-01-01\n---\nI live in Delft.",
        "# Notes\n\nFor where I live, see the contact page.",
        "# Notes\n\n```\nlive = find(home);\n```",
    ],
)
def test_an_old_post_a_pointer_and_code_come_after_a_plain_statement(quotes, worse):
    assert quotes("live", a=worse, b="# Notes\n\nI live in Leiden.")[0] == "I live in Leiden."


@pytest.mark.parametrize(("question", "found"), [("Does she know React?", False), ("Has she used GPUs?", True)])
def test_a_short_name_is_no_typo_of_another_word_but_may_be_a_plural(quotes, question, found):
    assert bool(quotes(question, notes="# Notes\n\nMy GPU models reach the coast.")) is found


def test_an_old_post_does_not_say_what_the_owner_charges_today(quotes):
    post = "---\ntitle: News\ndate: 2014-01-01\n---\nMy rate for dredging is 40 euros."
    assert quotes("What are her rates?", news=post) == []
    assert quotes("Is she open to a job at that rate?", news=post) == []
    assert quotes("Has she done dredging?", news=post) == ["My rate for dredging is 40 euros."]


@pytest.mark.parametrize(
    ("text", "found"), [("The tide data is available online.", False), ("I am available from May.", True)]
)
def test_a_word_with_another_meaning_answers_no_question_about_the_owner(quotes, text, found):
    assert bool(quotes("Is she available?", notes=f"# Notes\n\n{text}")) is found


def test_small_print_is_not_about_the_owner(quotes):
    pages = {"a": "# Privacy policy\n\nContact the authority by email.", "b": "# Notes\n\nMy email is ada@example.org."}
    assert quotes("How do I contact her?", **pages) == ["My email is ada@example.org."]
