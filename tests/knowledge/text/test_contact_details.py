import pytest

from knowledge.text.contact_details import MASK, find_contact_details, mask_contact_details

EMAILS = [
    "ann@example.org",
    "Ann.O'Neil+cv@mail.example.co.uk",
    "ann@gmail",
    "ann [at] example [dot] org",
    "jörg@bü.de",
]
PHONES = ["+31 6 1234 5678", "06-12345678", "(415) 555-0132", "555-0132", "+49 (0)30 / 123456", "01.23.45.67.89"]


@pytest.mark.parametrize("detail", [*EMAILS, *PHONES, "612 345 678", "4155550132", "０９０-１２３４-５６７８"])
def test_a_detail_is_masked_whole(detail):
    assert mask_contact_details(f"Reach me at {detail}. Does she know Go?") == f"Reach me at {MASK}. Does she know Go?"


@pytest.mark.parametrize(
    "text",
    ["2019-2022", "2019 – 2022", "2024-03-15", "15.03.2024", "03/2019 - 08/2021", "€1.200.000", "1 200 000", "@noor"],
)
def test_dates_amounts_and_handles_stay(text):
    assert mask_contact_details(f"What about {text}?") == f"What about {text}?"


def test_details_come_in_order_and_never_overlap():
    found = find_contact_details("Call 0612345678 or write to 0612345678@example.org")
    assert [detail.kind for detail in found] == ["phone", "email"]
