import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.matching import evidence_for
from tests.support.documents import CAREER, document, knowledge_of

NOTES = "Kari Nordmann built the Grafana boards, and I wrote the alerts. We go to a Swedish bank for loans."
ADA = knowledge_of(CAREER, document(NOTES, title="Notes"))


def shown(requirement, language="en"):
    [evidence] = evidence_for([requirement], knowledge=ADA, language=language)
    return " ".join(sentence.text for sentence in evidence.sentences)


@pytest.mark.parametrize(
    ("requirement", "language", "words"),
    [
        ("Strong JavaScript", "en", "Python and JavaScript"),
        ("Terraform", "en", "Tools: Terraform"),
        ("Golang", "en", "Tools: Terraform, Go"),
        ("Knowledge of dbt", "en", "dbt"),
        ("Infrastructure as code", "en", "Terraform"),
        ("You have mentored junior developers", "en", "Mentored three"),
        ("A master's degree", "en", "MSc Oceanography"),
        ("A degree in mathematics, physics or chemistry", "en", "BSc Physics"),
        ("An MSc in physics or a related field", "en", "MSc Oceanography"),
        ("Booking platforms (Amadeus, Sabre)", "en", "ferry booking platform"),
        ("Fluent English", "en", "English (fluent)"),
        ("5+ years of professional experience", "en", "3 jobs"),
        ("Minimaal drie jaar ervaring met Python", "nl", "2 banen waarbij Python"),
        ("Sehr gute Kenntnisse in Kubernetes", "de", "Kubernetes"),
        ("Vous parlez couramment anglais", "fr", "English (fluent)"),
        ("Experiencia con Python", "es", "Python"),
    ],
)
def test_what_the_documents_say_is_evidence(requirement, language, words):
    assert words in shown(requirement, language)


@pytest.mark.parametrize(
    "requirement",
    [
        "Experience with Java",
        "Experience with Databricks",
        "Experience with Haskell",
        "Experience with Grafana",
        "Experience with line management",
        "Knowledge of Swedish tax law",
        "Experience with JavaScript Native",
        "Fluent German",
        "A PhD",
        "A degree in computer science",
    ],
)
def test_a_near_miss_is_no_evidence(requirement):
    assert shown(requirement) == ""


@pytest.mark.parametrize(("dates", "is_evidence"), [("2016", True), ("2058", False), ("2057–2059", False)])
def test_a_degree_to_come_is_no_evidence(dates, is_evidence):
    student = knowledge_of(f"## Education\n\n- MSc Physics, University of Oslo, {dates}")
    [evidence] = evidence_for(["A master's degree"], knowledge=student, language="en")
    assert bool(evidence.sentences) == is_evidence


def test_a_name_is_missing_unless_another_will_do():
    both, either = evidence_for(["You know Python and Java", "You know Python or Java"], knowledge=ADA, language="en")
    assert (both.missing, either.missing) == (("Java",), ())


@given(
    st.lists(
        st.sampled_from([*"Python Go C++ degree years of fluent English and , / ( é İ ß 5+ e.g.".split()]), min_size=1
    )
)
def test_any_requirement_gets_only_cited_evidence(words):
    [evidence] = evidence_for([" ".join(words)], knowledge=ADA, language="en")
    assert all(sentence.citations for sentence in evidence.sentences)
