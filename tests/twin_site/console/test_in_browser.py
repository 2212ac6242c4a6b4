import pytest
from playwright.sync_api import expect

from tests.support.installation import QUESTION, Installation
from tests.support.mail import MailServer
from tests.support.waiting import eventually

pytestmark = [pytest.mark.browser, pytest.mark.processes]

PHONE = {"width": 375, "height": 667}


@pytest.fixture
def smtp():
    server = MailServer().start()
    yield server
    server.stop()


def log_in(page, link):
    page.goto(link)
    for field in page.locator("input[type=password]").all():
        field.fill("seven gulls on a quay")
    page.get_by_role("button", name="Save and log in").click()
    page.wait_for_load_state()


def test_the_owner_goes_from_the_setup_link_to_a_delivered_mail_on_a_phone(page, smtp, tmp_path):
    twin = Installation(tmp_path, EMAIL_URL=smtp.url)
    twin.env["TWIN_PUBLIC_URL"] = twin.url
    link = twin.run("setup", "--name", "Noor Verhagen", "--email", "noor@example.org").stdout.split()[-1]
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.set_viewport_size(PHONE)

    def tap(role, name):
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        target = page.get_by_role(role, name=name)
        assert target.bounding_box()["height"] >= 44
        target.click()
        page.wait_for_load_state()

    with twin.serving():
        message = {"name": "Sam Visser", "email": "sam@example.com", "message": "Can we talk?\n" + "w" * 200}
        left = twin.http.post("/api/contact", json=message | {"conversation": twin.ask(QUESTION)["conversation"]})

        log_in(page, link)
        tap("link", "Waiting for your approval")
        page.get_by_text("The conversation behind it").click()
        expect(page.get_by_text(QUESTION)).to_be_visible()
        tap("link", "Edit first")
        page.get_by_label("Your note").fill("Friday suits me.")
        tap("button", "See the mail")
        shown = page.locator("#mail-body").text_content()
        assert not smtp.holding("Can we talk?")
        tap("button", "Approve and send")

        eventually(lambda: twin.http.get(f"/api/contact/{left.json()['id']}").json()["status"] == "done")
        page.reload()
        expect(page.get_by_text("The mail was sent")).to_be_visible()

    [mail] = smtp.holding("Can we talk?")
    assert (mail["To"], mail.get_content().replace("\r\n", "\n")) == ("sam@example.com", shown)
    assert "> Friday suits me.\n\nYour message:" in shown
    assert all(url.startswith(twin.url) for url in fetched)


def test_a_mail_that_failed_outlasts_a_restart_and_is_then_delivered_once(page, smtp, tmp_path):
    smtp.stop()
    twin = Installation(tmp_path, EMAIL_URL=smtp.url)
    twin.env["TWIN_PUBLIC_URL"] = twin.url
    link = twin.run("setup", "--name", "Noor Verhagen", "--email", "noor@example.org").stdout.split()[-1]

    def status():
        return twin.http.get(f"/api/contact/{left.json()['id']}").json()["status"]

    with twin.serving():
        left = twin.http.post("/api/contact", json={"name": "Sam", "email": "sam@example.com", "message": "Coffee?"})
        log_in(page, link)
        page.get_by_role("link", name="Waiting for your approval").click()
        page.get_by_role("button", name="Approve and send").click()
        eventually(lambda: status() == "failed")

    with twin.serving():
        page.goto(f"{twin.url}/admin/")
        page.get_by_role("link", name="Approved, not delivered").click()
        expect(page.get_by_text("the visitor has not received it")).to_be_visible()
        smtp.start()
        page.get_by_role("button", name="Send again now").click()
        eventually(lambda: status() == "done")

    assert len(smtp.holding("Coffee?")) == 1
