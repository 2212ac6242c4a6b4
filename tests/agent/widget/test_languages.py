import re

import pytest
from playwright.sync_api import expect

from knowledge.languages import table
from tests.agent.widget.visitor import sentence, style
from tests.support.provider import writes

pytestmark = [pytest.mark.browser, pytest.mark.processes]

# All that can be seen or is read out.
EVERY_TEXT = """(root) => [root.textContent, ...[...root.querySelectorAll("*")].flatMap((node) =>
    ["title", "aria-label", "placeholder"].map((name) => node.getAttribute(name) ?? ""))].join(" ")"""


def words(text):
    return set(re.findall(r"[^\W\d]+", text.lower()))


def own_words(language):
    groups = [*table(language, "widget").values(), table(language, "notices")["notices"]]
    return words(" ".join(text for group in groups if isinstance(group, dict) for text in group.values()))


def test_a_german_visitor_leaves_a_message_without_meeting_an_english_word(new_visitor, twin, model):
    visitor = new_visitor(locale="de-DE")
    page, seen = visitor.page, set()

    def reads(text):
        expect(page.locator(".root")).to_contain_text(text)
        seen.update(words(f"{page.title()} {page.locator('.root').evaluate(EVERY_TEXT)}"))

    page.goto(twin.url)
    reads("Hallo! Ich beantworte Fragen über Noor Verhagen")
    model.will(writes("[unknown]"))
    visitor.ask("COBOL?")
    reads("Dazu steht nichts in den Dokumenten.")
    visitor.button("Nachricht für Noor Verhagen hinterlassen").click()
    send = page.locator(".contact").get_by_role("button", name="Senden")
    page.get_by_role("textbox", name="Ihre E-Mail-Adresse").fill("ann@gmail")
    send.click()
    reads("Bitte geben Sie Ihren Namen an. Diese E-Mail-Adresse ist unvollständig")
    page.get_by_role("textbox", name="Ihr Name").fill("Ann Groß")
    page.get_by_role("textbox", name="Ihre E-Mail-Adresse").fill("ann@example.org")
    send.click()
    reads("Wartet auf die Freigabe durch Noor Verhagen.")

    assert seen & (own_words("en") - own_words("de")) == set()
    assert [request.url for request in visitor.requests if "/api/widget" in request.url] == [
        f"{twin.url}/api/widget?lang=de"
    ]


def test_a_twin_that_cannot_be_reached_is_reported_in_the_browsers_language(new_visitor, twin):
    visitor = new_visitor(locale="es-ES")
    visitor.page.route("**/api/widget*", lambda route: route.abort())
    visitor.page.goto(twin.url)

    expect(visitor.alert).to_contain_text("Se ha perdido la conexión.")


def test_right_to_left_text_runs_from_the_right_amid_the_rest(visitor):
    arabic = "أعمل في ميناء Rotterdam منذ 2021."
    sentences = [sentence(arabic), sentence("She works there.", opens="paragraph"), sentence(arabic, status="quoted")]
    visitor.is_answered_with(sentences, question="أين تعمل Noor؟")

    blocks = visitor.page.locator(".question, .verified p, .quoted blockquote").all()
    assert [style(block, "direction") for block in blocks] == ["rtl", "rtl", "ltr", "rtl"]
