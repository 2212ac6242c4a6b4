import pytest
from playwright.sync_api import expect

from knowledge import services
from tests.knowledge.admin.browsing import fits
from tests.knowledge.importing.files import pdf
from tests.support.queued_tasks import run_queued_tasks

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_an_editor_goes_from_upload_to_a_changed_answer(phone, live_server):
    def answer():
        question = {"message": "How many pilots use the harbour dashboard?"}
        return phone.request.post(f"{live_server.url}/api/chat", data=question).json()["text"]

    services.save_profile(name="Sam Okafor", email="sam@example.org")
    phone.get_by_role("link", name="Import", exact=True).click()
    content = pdf([(50, 700, "The harbour dashboard is used by 48 pilots.")])
    phone.get_by_label("Files").set_input_files({"name": "port.pdf", "mimeType": "application/pdf", "buffer": content})
    assert fits(phone)
    phone.get_by_role("button", name="Import").click()
    expect(phone.get_by_role("progressbar")).to_be_visible()
    run_queued_tasks()
    assert "48 pilots" not in answer()
    phone.get_by_role("button", name="Publish 1 draft").click()
    expect(phone.get_by_text("Published 1 document")).to_be_visible()
    assert "48 pilots" in answer()

    phone.get_by_role("link", name="Port", exact=True).click()
    phone.get_by_label("Text").fill("The harbour dashboard is used by 52 pilots.\n\n## Fees\n\nNL91 ABNA 0417 1643 00")
    expect(phone.locator(".k-passages")).to_contain_text("52 pilots", timeout=15_000)
    assert fits(phone)
    phone.get_by_role("button", name="Save and publish").click()
    expect(phone.get_by_text("bank account number")).to_be_visible()
    assert "48 pilots" in answer()
    phone.get_by_role("button", name="Publish anyway").click()
    expect(phone.get_by_text("Published 1 document")).to_be_visible()
    assert "52 pilots" in answer()

    phone.get_by_role("link", name="History").click()
    expect(phone.locator("ins").first).to_contain_text("52")
    assert fits(phone)
