from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from knowledge.models import Document, Passage, Revision, Version
from knowledge.services import publish, restore, save_document, save_profile, unpublish

pytestmark = pytest.mark.django_db


def save(markdown="It serves 48 pilots.", **options):
    return save_document(**{"source": "harbour.md", "title": "Harbour", "markdown": markdown} | options)


def test_the_same_text_again_makes_no_version_but_can_publish():
    first = save("One.\nTwo.")
    again = save("One.\r\nTwo.\r\n", publish=True)
    assert (first.changed, again.changed) == (True, False)
    assert Document.objects.get().published == Version.objects.get()


@pytest.mark.parametrize("change", [{"markdown": "52 pilots."}, {"title": "Port"}, {"url": "https://example.org"}])
def test_a_change_is_a_draft_beside_the_published_version(change):
    first = save(publish=True)
    assert save(**change).version.number == 2
    assert Document.objects.get().published == first.version


def test_a_version_cannot_be_changed():
    with pytest.raises(ValueError, match="cannot be changed"):
        save().version.save()


def test_restoring_adds_a_version_with_the_old_text():
    first = save()
    save("It serves 52 pilots.")
    restored = restore(version=first.version).version
    assert (restored.number, restored.markdown) == (3, first.version.markdown)


def test_an_editor_who_was_overtaken_loses_nothing_and_publishes_nothing():
    save()
    theirs = save("Their edit.", based_on=1, publish=True)
    mine = save("My edit.", based_on=1, publish=True)
    assert (theirs.overtaken, mine.overtaken, mine.version.number) == (None, theirs.version, 3)
    assert Document.objects.get().published == theirs.version


@pytest.mark.django_db(transaction=True)
def test_saves_at_the_same_moment_all_become_versions_of_one_document():
    def edit(number):
        try:
            return save(f"Edit {number}.", publish=True).version.number
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(edit, range(8))) == list(range(1, 9))
    assert Document.objects.get().published.number == 8


def test_text_that_a_database_would_refuse_is_cleaned():
    saved = save("A\x00B\ud800C", source="é" * 5000 + "\udcff", title="T\x00\n" * 400, language="x" * 99)
    assert Passage.objects.get().text == "ABC"
    assert save(source="é" * 5000 + "other").document != saved.document


def test_a_document_needs_a_source():
    with pytest.raises(ValueError, match="needs a source"):
        save(source=" ")


def test_the_revision_changes_with_what_visitors_can_see(admin_user):
    def changes_revision(action):
        before = Revision.objects.current()
        action()
        return Revision.objects.current() != before

    saved = save()
    assert not changes_revision(lambda: unpublish(document=saved.document))
    assert changes_revision(lambda: publish(version=saved.version))
    assert not changes_revision(lambda: publish(version=saved.version))
    assert not changes_revision(lambda: save("A draft."))
    assert changes_revision(lambda: unpublish(document=saved.document))
    assert changes_revision(lambda: save_profile(name="Ada", email="ada@example.org"))
    assert changes_revision(Document.objects.all().delete)
    assert not Version.objects.exists() and not Passage.objects.exists()


def test_a_change_that_is_rolled_back_leaves_the_revision():
    before = Revision.objects.current()
    with transaction.atomic():
        save(publish=True)
        transaction.set_rollback(True)
    assert Revision.objects.current() == before
