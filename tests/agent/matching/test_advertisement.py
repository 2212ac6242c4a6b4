import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.matching import is_an_advertisement, requirements_in
from knowledge.languages import CODES, table

WANTED = ["Experience with Kafka", "Fluent Swedish"]


@pytest.mark.parametrize(
    "text",
    [
        "About us\nWe have long experience.\n\nRequirements\n- Experience with Kafka\n- Fluent Swedish\n"
        "\nBenefits\n- Experience our ski trip",
        "## Your role\n\n1. Run the platform\n\n**About you**\n\n1. Experience with Kafka\n2. Fluent Swedish\n"
        "\n**Why join us?**\n\n1. Sea view",
        "Qualifications: • Experience with Kafka • Fluent Swedish",
        "You will:\nRun things\n\nYou might thrive in this role if you have:\nExperience with Kafka\nFluent Swedish\n"
        "\nOur toolbox\nGit, Slack",
        "Experience with Kafka\nFluent Swedish",
        "WHAT YOU BRING\nExperience with Kafka\nFluent Swedish\nWHAT WE OFFER\nA quiet office",
        "Must-haves:\n✓ Experience with Kafka\nLocation: Bergen\n✓ Fluent Swedish\n✓ Apply now at jobs@example.org",
        "Who we want at Fjordline\n- Experience with Kafka\n- Fluent Swedish\n\nOur treats\n- A pension\n- Free lunch",
    ],
)
def test_requirements_are_found_in_any_layout_and_nothing_else(text):
    assert requirements_in(text, "en") == WANTED


def test_prose_is_cut_into_its_demands():
    text = (
        "We are a ferry line with much experience of bad weather. You have built booking systems, and you know Kafka. "
        "You will join a team of five.\n\nWe offer a good salary. If this sounds like you, write to us."
    )
    assert requirements_in(text, "en") == ["You have built booking systems", "you know Kafka."]


@pytest.mark.parametrize(
    ("language", "headings", "wanted"),
    [
        ("nl", ["Wat vragen wij?", "Wat bieden wij?"], "Ervaring met pensioenregelingen"),
        ("de", ["Dein Profil", "Wir bieten"], "Erfahrung mit Kafka"),
        ("fr", ["Profil recherché", "Avantages"], "Vous maîtrisez Kafka"),
        ("es", ["Requisitos:", "Ofrecemos:"], "Experiencia con Kafka"),
    ],
)
def test_each_language_tells_requirements_from_benefits(language, headings, wanted):
    assert requirements_in(f"{headings[0]}\n- {wanted}\n\n{headings[1]}\n- Laptop", language) == [wanted]


def test_labels_in_one_paragraph_count_as_headings():
    text = "We have an opening. Must have: Java, Docker. Nice to have: Rust. We offer remote work."
    assert requirements_in(text, "en") == ["Java, Docker.", "Rust."]


def test_duties_stand_in_where_nothing_else_is_asked():
    assert requirements_in("Responsibilities\n- Run the Kafka cluster", "en") == ["Run the Kafka cluster"]


def test_a_short_list_under_a_heading_is_an_advertisement():
    assert is_an_advertisement("Data Engineer\nRequirements:\n- Python\n- Kafka\n- A degree", "en")
    assert not is_an_advertisement("Does she meet these?\n- Python\n- Kafka", "en")


def test_a_long_question_is_no_advertisement():
    text = (
        "Hello, I read about her and am curious. Does she have experience with Kafka? Does she have knowledge of "
        "Flink? And is she familiar with Terraform? We are hiring next year, and I would like to know more about her."
    )
    assert not is_an_advertisement(text, "en")


@pytest.mark.parametrize("language", CODES)
def test_each_language_has_every_list(language):
    def keys(code):
        return {(group, key) for group, each in table(code, "matching").items() for key in each}

    assert {group for group, _ in keys("en") ^ keys(language)} <= {"kinds", "products"}


PIECES = [
    "Requirements",
    "Benefits",
    ":",
    "\n",
    "\n- ",
    " • ",
    "You have ",
    "experience with ",
    "C++",
    ". ",
    ", and you ",
    " ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_a_requirement_is_always_in_the_visitors_words(text):
    for requirement in requirements_in(text, "en"):
        assert "".join(requirement.split()) in "".join(text.split())
