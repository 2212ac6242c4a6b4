from decimal import Decimal

import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from knowledge.languages import CODES
from knowledge.languages.grammar import listed, months, plural, stems, weekdays
from knowledge.languages.numbers import find_numbers


@pytest.mark.parametrize(
    ("language", "text", "values"),
    [
        ("en", "1,200 rows, 3.2 million parcels, €48k, 5M users and 5m of cable", [1200, 3.2e6, 48e3, 5e6, 5]),
        ("en", "Twenty-two people, a two-year job, two hundred and five, a dozen", [22, 2, 205, 12]),
        ("en", "Python 3.11.2 in 2019-2022, items 1,2,3, four, five", [3, 11, 2, 2019, 2022, 1, 2, 3, 4, 5]),
        ("nl", "1.200 meters, 1,2 mln. euro, anderhalf miljoen, tweeëntwintig", [1200, 1.2e6, 1.5e6, 22]),
        ("de", "1.200,50 Euro, 3,2 Millionen, 4 Mio. und einundzwanzig, Version 3.2", [1200.5, 3.2e6, 4e6, 21, 3.2]),
        ("fr", "1 200 colis en 2021, quatre-vingts jours, deux millions, 1,5 milliard", [1200, 2021, 80, 2e6, 1.5e9]),
        ("es", "410.000 contadores, veintidós días, 3,2 millones, 48 mil", [410e3, 22, 3.2e6, 48e3]),
        ("ja", "１２ and ٣", [12, 3]),
    ],
)
def test_numbers_are_read_as_the_language_writes_them(language, text, values):
    assert [float(number.value) for number in find_numbers(text, language)] == values


def test_a_number_says_where_it_stands_and_how_it_was_written():
    text = "Her third team had 1.5 million users"
    found = [(text[each.start : each.end], each.spelled, each.ordinal) for each in find_numbers(text, "en")]
    assert found == [("third", True, True), ("1.5 million", False, False)]


@given(st.sampled_from(CODES), st.integers(0, 10**12))
def test_what_babel_writes_is_read_back(language, cents):
    value = Decimal(cents) / 100
    assert [number.value for number in find_numbers(format_decimal(value, locale=language), language)] == [value]


def test_grammar_comes_from_libraries():
    assert (months("de")["märz"], months("fr")["févr"], weekdays("es")["lunes"]) == (3, 2, 0)
    assert [plural({"one": "an", "other": "ans"}, count, "fr") for count in (0, 1, 2)] == ["an", "an", "ans"]
    assert stems(["proyectos"], "es") == stems(["proyecto"], "es")
    assert listed(["a", "b", "c"], "nl") == "a, b en c"
