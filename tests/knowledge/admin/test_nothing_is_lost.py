"""Two editors, two tabs, the Back button and an expired login, in a real browser."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from evals.models import Case
from knowledge import services
from knowledge.models import Document, Profile
from knowledge.publishing.availability import draft_availability, published_availability
from knowledge.snapshot import published
from tests.knowledge.admin.browsing import fits, log_in, press
from tests.knowledge.admin.forms import address

pytestmark = [pytest.mark.browser, pytest.mark.slow, pytest.mark.django_db(transaction=True)]

CONFLICT = "while you were editing"
WITH_IBAN = "Free from May. Pay to NL91 ABNA 0417 1643 00."


@pytest.fixture
def go(phone, live_server):
    services.save_profile(name="Sam", email="sam@example.org")
    phone.on("dialog", lambda dialog: dialog.accept())  # "Leave this page?"
    return lambda *page: phone.goto(live_server.url + address(*page))


def someone_publishes(document, markdown):
    services.save_document(source=document.source, title="Port", markdown=markdown, publish=True)


def save_draft(page):
    press(page, "Save draft")
    expect(page.get_by_text("Saved as a draft")).to_be_visible()


def live_text(document):
    return Document.objects.get(pk=document.pk).published.markdown


def test_back_keeps_the_text_with_the_version_that_it_was_based_on(phone, go, document):
    go("document_change", document.pk)
    phone.get_by_label("Text").fill("It serves 50 pilots.")
    save_draft(phone)
    someone_publishes(document, "It serves 52 captains.")
    phone.go_back()
    expect(phone.get_by_label("Text")).to_have_value("It serves 50 pilots.")
    phone.get_by_label("Text").fill("It serves 51 pilots.")
    press(phone, "Save and publish")
    expect(phone.get_by_text(CONFLICT)).to_be_visible()
    assert (live_text(document), document.latest_version().markdown) == (
        "It serves 52 captains.",
        "It serves 51 pilots.",
    )


def test_back_to_ones_own_save_is_no_conflict(phone, go, document):
    go("document_change", document.pk)
    phone.get_by_label("Text").fill("It serves 50 pilots.\n")
    save_draft(phone)
    phone.go_back()
    phone.get_by_label("Text").fill("It serves 51 pilots.")
    press(phone, "Save and publish")
    assert live_text(document) == "It serves 51 pilots."
    someone_publishes(document, "It serves 52 captains.")
    go("document_changelist")
    go("document_change", document.pk)
    expect(phone.get_by_label("Text")).to_have_value("It serves 52 captains.")


@pytest.mark.parametrize("button", ["Publish", "Restore as a draft"])
def test_an_open_history_does_not_replace_a_newer_version(phone, go, document, button):
    services.save_document(source=document.source, title="Port", markdown="A draft.")
    go("document_history", document.pk)
    someone_publishes(document, "It serves 52 captains.")
    press(phone, button)
    expect(phone.get_by_text(CONFLICT)).to_be_visible()
    assert live_text(document) == document.latest_version().markdown == "It serves 52 captains."


def test_an_open_profile_does_not_replace_a_newer_availability(phone, go):
    go("profile_changelist")
    services.publish(version=draft_availability(text="Free from June.")[0].version)
    phone.get_by_label("Name").fill("Sam Okafor")
    press(phone, "Save")
    expect(phone.get_by_role("alert")).to_contain_text(CONFLICT)
    assert fits(phone) and Profile.objects.get().name == "Sam"
    press(phone, "Save")
    assert (Profile.objects.get().name, published_availability().text) == ("Sam Okafor", "Free from June.")


@pytest.mark.parametrize("cookies_are_gone", [False, True])
def test_text_outlives_an_expired_login(phone, go, document, cookies_are_gone):
    go("document_change", document.pk)
    phone.get_by_label("Text").fill("My long story.")
    phone.context.clear_cookies() if cookies_are_gone else Session.objects.all().delete()
    press(phone, "Save and publish")
    if cookies_are_gone:
        expect(phone.get_by_label("What you typed")).to_have_value("My long story.")
        phone.get_by_role("link", name="Open the page again").click()
    expect(phone.get_by_text("What you typed is not saved yet")).to_be_visible()
    log_in(phone)
    expect(phone.get_by_label("Text")).to_have_value("My long story.")
    press(phone, "Save and publish")
    assert live_text(document) == "My long story."


def test_a_login_renewed_in_another_tab_still_saves(phone, go, document):
    go("document_change", document.pk)
    phone.get_by_label("Text").fill("My long story.")
    Session.objects.all().delete()
    other_tab = phone.context.new_page()
    other_tab.goto(phone.url)
    log_in(other_tab)
    press(phone, "Save and publish")
    assert live_text(document) == "My long story."


def test_text_outlives_leaving_the_profile_until_it_is_discarded(phone, go):
    go("profile_changelist")
    phone.get_by_label("Availability", exact=True).fill("Free from May.")
    go("document_changelist")
    go("profile_changelist")
    expect(phone.get_by_label("Availability", exact=True)).to_have_value("Free from May.")
    press(phone, "Discard it and show the saved text")
    expect(phone.get_by_label("Availability", exact=True)).to_have_value("")


def test_not_now_keeps_the_availability_as_a_draft_that_can_be_opened(phone, go):
    go("profile_changelist")
    phone.get_by_label("Name").fill("Sam Okafor")
    phone.get_by_label("Availability", exact=True).fill(WITH_IBAN)
    press(phone, "Save")
    phone.get_by_role("link", name="Not now").click()
    expect(phone.get_by_label("Name")).to_have_value("Sam Okafor")
    assert published_availability().text == ""
    go("document_changelist")
    phone.get_by_role("link", name="Availability as of").click()
    expect(phone.get_by_label("Availability", exact=True)).to_have_value(WITH_IBAN)
    press(phone, "Publish the draft")
    press(phone, "Publish anyway")
    assert published_availability().text == WITH_IBAN


@pytest.mark.parametrize("in_bulk", [False, True])
def test_deleting_a_cited_document_warns(phone, go, document, in_bulk):
    case = Case.objects.create(question="How many pilots does it serve?", document=document)
    if in_bulk:
        go("document_changelist")
        phone.get_by_label("Select Port").check()
        phone.get_by_label("Action:").select_option("delete_selected")
        press(phone, "Go")
    else:
        go("document_change", document.pk)
        phone.get_by_role("link", name="Delete").click()
    expect(phone.get_by_text("would newly fail")).to_be_visible()
    assert fits(phone)
    press(phone, "Delete anyway")
    assert not Document.objects.exists() and Case.objects.get().document_id == case.document_id


def test_the_home_page_counts_drafts_but_not_what_was_withdrawn(phone, live_server, document):
    services.unpublish(document=document)
    for number in range(3):
        services.save_document(source=f"feed:{number}", title=f"Post {number}", markdown="New.", imported=True)
    phone.goto(f"{live_server.url}/admin/")
    phone.get_by_role("link", name="3 Drafts to read and publish").click()
    expect(phone.locator("#result_list tbody tr")).to_have_count(3)


def test_an_editor_dates_and_pins_a_document_and_sees_its_entries(phone, go, document):
    go("document_change", document.pk)
    phone.get_by_label("Text").fill("## Experience\n\n### Pilot at Kade, March 2019 – 2022\n\nI guided ships.")
    phone.get_by_label("Date").fill("March 2024")
    expect(phone.locator(".k-entry")).to_have_text("Job: Pilot, at Kade March 2019 to 2022 Ended", timeout=15_000)
    press(phone, "Pin")
    assert published().pinned == {str(document.pk)}
    press(phone, "Save and publish")
    expect(phone.get_by_label("Date")).to_have_value("2024-03")
    assert fits(phone) and "I guided ships." in live_text(document)
    press(phone, "Unpin")
    assert not published().pinned
