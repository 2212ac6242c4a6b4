from datetime import date

import pytest
import time_machine
from django.utils import timezone

from knowledge.models import Document
from knowledge.publishing.availability import (
    Availability,
    draft_availability,
    latest_availability,
    published_availability,
)
from knowledge.publishing.changes import carry_out
from knowledge.services import save_document

pytestmark = pytest.mark.django_db


def state(text, day=None):
    for change in draft_availability(text=text, day=day):
        carry_out(change=change, warnings=[], by=None)
    return published_availability()


def test_availability_is_a_dated_document_until_it_is_emptied():
    with time_machine.travel("2026-03-02 12:00 +0000"):
        state("Free from May.")
    assert state("Free from May.") == Availability("Free from May.", date(2026, 3, 2))
    assert Document.objects.get().published.title == "Availability as of 2 March 2026"
    assert state("Free from May.", date(2026, 4, 1)).day == date(2026, 4, 1)
    assert state("Free from June.", date(2026, 4, 1)).day == timezone.localdate()
    assert state(" ") == Availability()
    assert Document.objects.get().published is None


def test_availability_that_was_imported_is_shown_and_left_alone():
    save_document(source="availability", title="When I can", markdown="Free from May.", publish=True)
    stated = published_availability()
    assert stated == Availability("Free from May.", timezone.localdate())
    assert draft_availability(text=stated.text, day=stated.day) == []


def test_typing_the_published_text_again_drops_a_draft():
    stated = state("Free from May.", date(2026, 4, 1))
    draft_availability(text="Free from June.")
    assert state("Free from May.") == latest_availability() == stated


def test_an_emptied_draft_waits_for_nobody():
    draft_availability(text="Free from June.")
    assert state("") == latest_availability() == Availability()
    assert not Document.objects.waiting()


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Ik ben vanaf mei beschikbaar voor een opdracht.", "Beschikbaarheid, stand van 2 maart 2026"),
        ("Ich bin ab Mai für ein Projekt verfügbar.", "Verfügbarkeit, Stand 2. März 2026"),
        ("Estoy disponible para un proyecto desde mayo.", "Disponibilidad a 2 de marzo de 2026"),
    ],
)
def test_the_title_is_in_the_language_of_the_text(text, title):
    assert state(text, date(2026, 3, 2)) == Availability(text, date(2026, 3, 2))
    assert Document.objects.get().published.title == title
