import pytest

from knowledge import services
from knowledge.publishing.changes import text_warnings


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("markdown", "named"),
    [
        ("# Ada Berg\n\n## Experience\n\nPilot, Kade, 2019–2022", "under “Ada Berg”"),
        ("# Sam Okafor\n\n## Experience\n\nPilot, Kade, 2019–2022", None),
        ("I am a [Your Role] in Bergen.", "“Your Role”"),
        ("Read [Your First Tide](https://example.org/tide), and type `[Your Name]`.", None),
        ("| a | b | c | d |\n|-|-|-|-|\n| 4111 | 1111 | 1111 | 1111 |", None),
        ("- 4111\n- 1111\n- 1111\n- 1111", None),
        ("| Card | Ends |\n|-|-|\n| 4111 1111 1111 1111 | 12/27 |", "a card number"),
    ],
)
def test_what_an_editor_is_warned_of(markdown, named):
    services.save_profile(name="Sam Okafor", email="me@example.org")
    warnings = text_warnings(services.save_document(source="cv", title="CV", markdown=markdown).version)
    assert [named in warning for warning in warnings] == [True] if named else not warnings
