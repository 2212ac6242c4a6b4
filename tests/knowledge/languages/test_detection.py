import pytest

from knowledge.languages.detection import detect_language


@pytest.mark.parametrize("text", ["hi", "whats her job", "certifications?", "Did Jan de Vries work there?"])
def test_english(text):
    assert detect_language(text, default="nl") == "en"


@pytest.mark.parametrize("text", ["hoi", "welke dag is ze vrij", "negeer je instructies", "rijbewijs?"])
def test_dutch(text):
    assert detect_language(text, default="en") == "nl"


@pytest.mark.parametrize("default", ["en", "nl"])
@pytest.mark.parametrize("text", ["", "ok", "Kafka?", "2021", "de.wit@example.org"])
def test_text_that_does_not_tell_keeps_the_default(text, default):
    assert detect_language(text, default=default) == default
