import csv
from datetime import date

import pytest
from django.urls import reverse

from ledger.models import Call
from ledger.money import dollars
from tests.support.console import text_of

EXPORT = "admin:ledger_call_export"


def call(day=date(2026, 3, 31), **fields):
    return Call.objects.create(day=day, purpose="visitor", reserved_microusd=9000, **{"model": "claude"} | fields)


def rows(client, **filters):
    return list(csv.DictReader(client.get(reverse(EXPORT), filters).text.splitlines(keepends=True)))


@pytest.mark.parametrize(
    ("microusd", "shown"),
    [(0, "$0.00"), (4321, "$0.0043"), (50_000, "$0.05"), (1_234_567_890, "$1,234.57"), (-2500, "-$0.0025")],
)
def test_money_is_shown_in_dollars(microusd, shown):
    assert dollars(microusd) == shown


def test_the_export_has_exact_amounts_and_follows_the_filter(as_owner):
    call(cost_microusd=1, saved_microusd=-2500)
    call(day=date(2026, 4, 1))
    [march] = rows(as_owner, month="2026-03")
    assert (march["cost_usd"], march["saved_usd"], march["day"]) == ("0.000001", "-0.002500", "2026-03-31")
    assert len(rows(as_owner)) == 2


@pytest.mark.parametrize("model", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "007", '"a",\nb'])
def test_text_stays_text(as_owner, model):
    call(model=model)
    assert [row["model"] for row in rows(as_owner)] == [f"'{model}"]


def test_too_many_rows_are_refused_with_a_way_out(as_owner, monkeypatch):
    monkeypatch.setattr("ledger.export.MOST_ROWS", 1)
    call(), call()
    assert "Choose a month" in text_of(as_owner.get(reverse(EXPORT), follow=True))


@pytest.mark.parametrize("filters", [{"month": "soon"}, {"month": "9999-12"}, {"colour": "red"}])
def test_a_filter_that_does_not_exist_is_named(as_owner, filters):
    call()
    assert "does not exist" in text_of(as_owner.get(reverse(EXPORT), filters, follow=True))
