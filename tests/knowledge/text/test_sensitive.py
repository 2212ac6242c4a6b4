import pytest
from hypothesis import given
from hypothesis import strategies as st
from stdnum import luhn

from knowledge.text.sensitive import REDACTED, find_sensitive, redact


@pytest.mark.parametrize(
    ("sentence", "number", "kind"),
    [
        ("Our log stops at {}, has she debugged Kafka lag?", "4111111111111111", "card"),
        ("In 2024 {} 12/27 123", "5555 5555 5555 4444", "card"),
        ("ﬁne: {}.", "３７８２ ８２２４６３ １０００５", "card"),
        ("{}", "4111\u200b1111\u200b1111\u200b1111", "card"),
        ("stort op {} 250 euro", "nl91 abna 0417 1643 00", "iban"),
        ("IBAN{}", "DE89-3704-0044-0532-0130-00", "iban"),
        ("mijn BSN is {}", "111222333", "bsn"),
        ("Mijn BSN voor de factuur: {}", "111 222 333", "bsn"),
        ("{}, that is my citizen service number", "111\u00a0222\u00a0333", "bsn"),
        (
            "Mijn BSN heb je vast nodig voor het contract dat we volgende week samen gaan tekenen: {}",
            "111222333",
            "bsn",
        ),
        ("{} 12/28 123", "4222 2222 2222 2", "card"),
        ("Voor het formulier: {}", "1112.22.333", "bsn"),
    ],
)
def test_a_number_is_found_and_removed_as_it_was_spelled(sentence, number, kind):
    text = sentence.format(number)
    assert [(found.kind, text[found.start : found.end]) for found in find_sensitive(text)] == [(kind, number)]
    assert redact(text) == sentence.format(REDACTED)


@pytest.mark.parametrize(
    "text",
    [
        "Our log stops at 1767225600009, has she debugged Kafka lag?",
        "Call +31 6 1234 5678 or 06-12345678",
        "order number 1234 5678 9012 3452",
        "Does she store a BSN? It is about invoice 111222333",
        "It held 111222333 rows",
        "4111 1111 1111 1112",
        "411.1,111.1,111.1,111.1",
        "41.11 11.11 11.11 11.11",
        "4,111 | 1,111 | 1,111 | 1,111",
        "doi:10.1016/j.tides.1112.22.333",
        "https://doi.org/10.1145/3056930.9025904",
        "NL92 ABNA 0417 1643 00",
        " ".join(map(str, range(1990, 2030))),
    ],
)
def test_other_numbers_stay(text):
    assert redact(text) == text


@given(st.from_regex(r"4[0-9]{14}", fullmatch=True), st.sampled_from([" ", "-", ".", " – "]), st.integers(1, 16))
def test_a_card_is_removed_however_it_is_grouped(body, separator, size):
    digits = body + luhn.calc_check_digit(body)
    number = separator.join(digits[start : start + size] for start in range(0, 16, size))
    assert redact(f"Use {number} please") == f"Use {REDACTED} please"


def test_a_long_fraction_is_no_card():
    assert not find_sensitive("Accuracy: 0.4111111111111111")
    assert find_sensitive("My card: 0.4111111111111111") and find_sensitive("1.4111111111111111")
