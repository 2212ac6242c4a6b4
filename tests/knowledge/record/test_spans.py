from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knowledge.record import Period, When
from knowledge.record.labels import dating
from knowledge.record.spans import span_of

TODAY = date(2026, 6, 10)


def span(*lines):
    return span_of([dating(line).period for line in lines], TODAY)


@pytest.mark.parametrize(
    ("lines", "months", "is_rough", "overlaps"),
    [
        (["March 2016 – February 2019"], 36, False, False),
        (["2013-12-01 – 2014-12-01"], 12, False, False),
        (["2019–2022"], 36, True, False),
        (["Since January 2026"], 6, False, False),
        (["January 2026 – December 2030"], 6, False, False),
        (["Jan 2020 – Dec 2020", "Jul 2020 – Jun 2021"], 18, False, True),
        (["Jan 2020 – Jun 2020", "Jun 2020 – Dec 2020"], 12, False, False),
        (["Jan 2018 – Dec 2018", "Jan 2020 – Dec 2020"], 24, False, False),
    ],
)
def test_a_span_counts_the_months_that_are_covered(lines, months, is_rough, overlaps):
    found = span(*lines)
    assert (found.months, found.is_rough, found.overlaps) == (months, is_rough, overlaps)


@pytest.mark.parametrize(
    "lines", [["2019"], ["2019–2019"], ["until 2019"], ["2015–2018", "May 2019"], ["Since 2030"], []]
)
def test_dates_that_give_no_length_give_no_span(lines):
    assert span(*lines) is None


months = st.builds(When, st.integers(2000, 2025), st.integers(1, 12))
periods = st.lists(months, min_size=2, max_size=2).map(sorted).map(lambda pair: Period(start=pair[0], end=pair[1]))


@given(st.lists(periods, min_size=1, max_size=6))
def test_each_month_counts_once_in_any_order(some):
    calendar = [When(year, month) for year in range(2000, 2026) for month in range(1, 13)]
    covered = sum(any(period.start <= month <= period.end for period in some) for month in calendar)
    assert span_of(some, TODAY).months == span_of([*some[::-1], *some], TODAY).months == covered
