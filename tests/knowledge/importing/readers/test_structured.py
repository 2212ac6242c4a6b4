import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knowledge.importing.readers import Unreadable, read
from knowledge.importing.readers.structured.vocabulary import KINDS
from knowledge.text.passages import cut_passages
from tests.knowledge.importing.files import read_one

RESUME = {
    "basics": {"name": "Sam Okafor", "summary": "Harbour pilot.", "image": "unseen.png"},
    "work": [{"name": "Kade BV", "position": "Pilot", "startDate": "2019-03", "highlights": ["Guided 400 ships"]}],
    "skills": [{"name": "Navigation", "level": "Expert", "keywords": ["Radar", "Tides"]}],
    "sideProjects": [{"name": "Tide clock", "stars": 12}],
    "meta": {"theme": "unseen"},
}
KEYS = st.sampled_from([*KINDS, "basics", "name", "summary", "highlights", "startDate", "level"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
)


def test_each_entry_is_quoted_under_its_own_heading():
    reading = read_one(json.dumps(RESUME), "resume.json")
    assert reading.title == "CV of Sam Okafor"
    assert [(passage.section, passage.text) for passage in cut_passages(reading.markdown)] == [
        ("Sam Okafor", "Harbour pilot."),
        ("Sam Okafor / Experience / Pilot at Kade BV", "Pilot at Kade BV, 2019-03 – present\nGuided 400 ships"),
        ("Sam Okafor / Side projects / Tide clock", "Stars: 12"),
        ("Sam Okafor / Skills", "Navigation (Expert): Radar, Tides"),
    ]


@pytest.mark.parametrize(("data", "cause"), [(b'{\n"basics": }', "line 2"), (b'{"name": "x"}', "no CV")])
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data, name="resume.json")


@given(st.dictionaries(KEYS, VALUES, max_size=4))
def test_values_of_any_shape_leave_the_rest_readable(fields):
    assert "Kade BV" in read_one(json.dumps(fields | {"work": RESUME["work"]}), "resume.json").markdown


def test_a_dated_list_of_an_unknown_kind_stands_under_its_name():
    service = "- {role: Reviewer, venue: Port Days, year: 2025, verify_url: 'https://port.example/7'}"
    reading = read_one(service, "academic_service.yml")
    assert reading.title == "Academic service"
    assert reading.markdown == "## Academic service\n\n### Reviewer at Port Days\n\nReviewer at Port Days, 2025"
    with pytest.raises(Unreadable, match="no CV"):
        read(b"- {title: See the dentist, date: 2025-03-01}", name="agenda.yml")


@pytest.mark.parametrize(
    ("talk", "heading"),
    [
        ("quantum chromodynamique en images", "Talks"),
        ("Pourquoi les marées sont plus fortes dans la baie", "Conférences"),
    ],
)
def test_headings_leave_english_only_for_clear_prose(talk, heading):
    assert read_one(f"- {{title: {talk}, year: 2025}}", "talks.yml").title == heading
