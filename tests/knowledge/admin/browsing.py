"""An editor's steps in a real browser."""


def press(page, button):
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).click()


def log_in(page):
    page.get_by_label("Username").fill("editor")
    page.get_by_label("Password").fill("a long password")
    press(page, "Log in")


def fits(page):
    page.wait_for_load_state()
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
