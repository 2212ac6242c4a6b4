import pytest
from playwright.sync_api import expect

from tests.agent.widget.visitor import PHONE
from tests.support.installation import OWN_WORDS

pytestmark = [pytest.mark.browser, pytest.mark.processes]

ADVERTISEMENT = "Backend engineer\n\nRequirements:\n- Experience with Go\n- Experience with COBOL"


def test_each_requirement_stands_beside_its_evidence_and_a_gap_can_be_asked_about(new_visitor, twin, host, model):
    visitor = new_visitor(**PHONE).open(host.url(twin))
    visitor.page.locator(".suggestions").get_by_role("button", name="Compare with a job advertisement").click()
    expect(visitor.field).to_have_accessible_name("Paste the job advertisement")
    visitor.ask(ADVERTISEMENT)
    rows = visitor.page.locator(".requirements > li")

    for _ in ("answered", "restored"):
        expect(rows.locator("b")).to_have_text(["Experience with Go", "Experience with COBOL"])
        expect(rows.first).to_contain_text(OWN_WORDS)
        expect(rows.last).to_contain_text("Not in the documents")
        expect(visitor.log.get_by_text(OWN_WORDS)).to_have_count(1)
        expect(visitor.field).to_have_accessible_name("Your question")
        assert visitor.log.evaluate("(log) => log.scrollWidth <= log.clientWidth")
        visitor.page.reload()

    visitor.button("Ask Noor Verhagen: Experience with COBOL").click()
    message = visitor.page.get_by_role("textbox", name="Your message").input_value()
    assert message == "The documents do not cover this. Can you tell me about it?\n- Experience with COBOL"
    assert visitor.accessibility_faults() == []
    assert not model.requests
