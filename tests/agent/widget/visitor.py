"""What a visitor does in the chat, by the names that a screen reader would give its parts."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
LEAVE_A_MESSAGE = "Leave a message for Noor Verhagen"


class Visitor:
    def __init__(self, page):
        self.page = page
        self.field = page.locator(".composer textarea")
        self.log = page.get_by_role("log")
        self.status = page.locator(".status")
        self.alert = page.locator(".alert")
        self.requests, self.faults = [], []
        page.on("request", lambda request: self.requests.append(request))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))

    def open(self, url):
        self.page.goto(url)
        self.page.locator(".launcher").click()
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def send(self, message):
        expect(self.page.locator(".busy")).to_have_count(0)
        self.field.fill(message)
        self.field.press("Enter")

    def ask(self, message):
        answered = self.page.locator(".feedback").count()
        self.send(message)
        self.has_answers(answered + 1)

    def has_answers(self, count):
        expect(self.page.locator(".feedback")).to_have_count(count)

    def leave_message(self, message=None):
        self.page.get_by_role("textbox", name="Your name").fill("Sam Jansen")
        self.page.get_by_role("textbox", name="Your email address").fill("sam@example.org")
        if message:
            self.page.get_by_role("textbox", name="Your message").fill(message)
        self.page.locator(".contact").get_by_role("button", name="Send").click()

    def conversation(self):
        return self.page.evaluate("JSON.parse(Object.values(localStorage)[0]).conversation")

    def accessibility_faults(self):
        violations = Axe().run(self.page).response["violations"]
        return [(each["id"], [node["target"] for node in each["nodes"]]) for each in violations]


def style(locator, name):
    return locator.evaluate("(node, name) => getComputedStyle(node).getPropertyValue(name)", name)
