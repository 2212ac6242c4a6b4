import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.proof import Evidence, check

SENTENCE = "The night shift did not lose 1.5 days at -4 degrees, sadly."
PASSAGE = [Evidence(f"I built the pilots' dashboard. {SENTENCE} Was it worth it?\nCoached three trainees")]


@pytest.mark.parametrize(
    ("claim", "first_person"),
    [
        (SENTENCE, False),
        (f"  {SENTENCE.replace(' ', '  ')}", False),
        ("Coached three trainees.", False),
        ("I built the pilots’ dashboard.", True),
        (f"I built the pilots' dashboard. {SENTENCE}", True),
    ],
)
def test_whole_stored_sentences_pass_without_a_model(claim, first_person):
    verdict = check(claim, PASSAGE)
    assert (verdict.supported, verdict.verbatim, verdict.first_person) == (True, True, first_person)


@pytest.mark.parametrize(
    "claim",
    [
        SENTENCE.replace("1.5", "15"),
        SENTENCE.replace("1.5", "1,5"),
        SENTENCE.replace("-4", "4"),
        SENTENCE.replace("not ", ""),
        SENTENCE[:-1] + "?",
        "Was it worth it.",
        f"{SENTENCE} She was promoted.",
        "",
        ".",
    ],
)
def test_any_other_change_does_not(claim):
    assert not check(claim, PASSAGE).supported


@given(st.integers(0, len(SENTENCE)), st.integers(0, len(SENTENCE)))
def test_a_fragment_never_passes(start, end):
    fragment = SENTENCE[start:end]
    assert check(fragment, PASSAGE).supported == (fragment in (SENTENCE, SENTENCE[:-1]))


def test_an_item_is_a_fragment_of_its_lead_in():
    assert not check(
        "Managed people.", [Evidence("Things I have never done:\nManaged people\nSold software")]
    ).supported
