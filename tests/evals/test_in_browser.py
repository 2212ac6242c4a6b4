import pytest
from django.urls import reverse
from playwright.sync_api import expect

from knowledge.models import Publication
from tests.evals.conftest import PASSWORD
from tests.support.installation import HARBOUR, QUESTION

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def fits(page):
    page.wait_for_load_state()
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_case_made_from_a_turn_warns_an_editor_and_shows_the_regression(
    page, live_server, owner, editor, harbour, ask, run_tasks
):
    def log_in(user, url):
        page.context.clear_cookies()
        page.goto(live_server.url + url)
        page.locator("[name=username]").fill(user.username)
        page.locator("[name=password]").fill(PASSWORD)
        page.get_by_role("button", name="Log in").click()

    def run_and_expect(score):
        page.get_by_role("button", name="Start the run").click()
        expect(page.get_by_role("progressbar")).to_be_visible()
        run_tasks()
        expect(page.get_by_text(score)).to_be_visible(timeout=15_000)
        assert fits(page)

    page.set_viewport_size({"width": 375, "height": 740})
    log_in(owner, reverse("admin:agent_turn_change", args=[ask(QUESTION)["turn"]]))
    page.get_by_role("button", name="Make a test case").click()
    page.get_by_label("Must contain").fill("48 pilots")
    assert fits(page)
    page.get_by_role("button", name="Save", exact=True).click()
    assert fits(page)
    page.get_by_role("link", name="Start a run").click()
    run_and_expect("1 of 1 (100%")

    log_in(editor, reverse("admin:knowledge_document_change", args=[harbour.pk]))
    page.get_by_label("Text").fill(HARBOUR.replace("48", "52"))
    page.get_by_role("button", name="Save and publish").click()
    expect(page.get_by_text("would newly fail")).to_be_visible()
    assert "48 pilots" in ask(QUESTION)["text"]
    page.get_by_role("button", name="Publish anyway").click()
    expect(page.get_by_text("Published 1 document")).to_be_visible()
    record = Publication.objects.get()
    assert record.by == editor and QUESTION in record.warnings[0]

    log_in(owner, reverse("admin:evals_run_add"))
    run_and_expect("0 of 1 (0%")
    page.get_by_role("link", name="Compare side by side").click()
    expect(page.locator(".e-reply")).to_contain_text(["48 pilots", "52 pilots"])
    assert fits(page)
    page.goto(live_server.url + reverse("admin:evals_run_changelist"))
    expect(page.locator(".e-chart circle")).to_have_count(2)
    assert fits(page)
