from collections import Counter
from datetime import datetime, timedelta

import pytest
import time_machine

from ledger import services
from ledger.budgets import OWNER, Payer, next_reset, spend_today
from ledger.models import Call, Meter
from ledger.prices import Usage
from ledger.services import BudgetHeld, BudgetSpent
from tests.support.waiting import all_at_once

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def small_budgets(settings):
    settings.TWIN_DAILY_BUDGET_MICROUSD, settings.TWIN_VISITOR_SHARE = 1000, 0.5
    settings.TWIN_EVAL_BUDGET_MICROUSD = 300


def visitor(key):
    return Payer(purpose=Call.Purpose.VISITOR, key=str(key))


def reserve(microusd, payer=OWNER):
    return services.reserve(payer=payer, model="claude-sonnet-5-5", microusd=microusd)


def meter():
    return spend_today().spent_microusd, spend_today().held_microusd


def test_a_hold_gives_way_to_the_real_cost_once():
    call = reserve(900)
    assert meter() == (0, 900)
    for _ in range(2):
        services.settle(call, Usage(input=50, output=10))
    assert meter() == (200, 0)


def test_a_spent_budget_is_told_from_one_that_is_only_held():
    call = reserve(600)
    with pytest.raises(BudgetHeld):
        reserve(600)
    services.charge_in_full(call)
    with pytest.raises(BudgetSpent):
        reserve(401)
    reserve(400)
    assert (meter(), Call.objects.count()) == ((600, 400), 2)


def test_a_cap_of_zero_allows_nothing(settings):
    settings.TWIN_DAILY_BUDGET_MICROUSD = 0
    with pytest.raises(BudgetSpent):
        reserve(1, visitor("a"))


def test_a_free_model_answers_when_more_than_the_cap_is_spent(settings):
    services.charge_in_full(reserve(400, visitor("a")))
    settings.TWIN_DAILY_BUDGET_MICROUSD = 100
    assert reserve(0, visitor("a")).state == Call.State.HELD


def test_one_visitor_cannot_spend_the_others_share():
    services.charge_in_full(reserve(500, visitor("a")))
    with pytest.raises(BudgetSpent):
        reserve(1, visitor("a"))
    reserve(500, visitor("b"))
    with pytest.raises(BudgetHeld):
        reserve(1, visitor("c"))
    assert sum(Meter.objects.values_list("held_microusd", flat=True)) == 1000  # b's and the day's, nothing of c's


def test_an_eval_run_has_a_cap_of_its_own():
    run = Payer(purpose=Call.Purpose.EVAL, key="1")
    services.charge_in_full(reserve(300, run))
    with pytest.raises(BudgetSpent):
        reserve(1, run)
    assert meter() == (0, 0)


def test_a_hold_that_a_crash_left_is_charged_in_full():
    with time_machine.travel("2026-06-01 12:00 +0000") as clock:
        reserve(700)
        services.expire_holds()
        assert meter() == (0, 700)
        clock.shift(services.HOLD_GRACE + timedelta(seconds=61))
        services.expire_holds()
        assert meter() == (700, 0)


@pytest.mark.parametrize("midnight", ["06-01T22:00", "03-28T23:00", "03-29T22:00", "10-24T22:00", "10-25T23:00"])
def test_the_day_ends_at_local_midnight_also_when_the_clocks_change(settings, midnight):
    settings.TIME_ZONE = "Europe/Amsterdam"
    midnight = datetime.fromisoformat(f"2026-{midnight}+00:00")
    with time_machine.travel(midnight - timedelta(minutes=10), tick=False) as clock:
        services.charge_in_full(reserve(900))
        spanning = reserve(100)
        assert next_reset() == midnight == next_reset(midnight - timedelta(hours=22, minutes=30))
        clock.move_to(midnight - timedelta(seconds=1))
        with pytest.raises(BudgetSpent):
            reserve(101)
        clock.move_to(midnight)
        services.charge_in_full(spanning)
        services.charge_in_full(reserve(1000))
        clock.move_to(midnight + timedelta(hours=22, minutes=59))
        with pytest.raises(BudgetSpent):
            reserve(1)
    assert list(Meter.objects.order_by("day").values_list("spent_microusd", "held_microusd")) == [(1000, 0), (1000, 0)]


def test_visitors_are_forgotten_and_the_sums_stay():
    with time_machine.travel("2026-06-01 12:00 +0000"):
        services.charge_in_full(reserve(400, visitor("hash")))
    services.forget_visitors()
    assert list(Meter.objects.values_list("name", "spent_microusd")) == [("day:2026-06-01", 400)]
    assert list(Call.objects.values_list("meters", "cost_microusd")) == [([], 400)]


@pytest.mark.django_db(transaction=True)
def test_the_cap_holds_under_a_crowd():
    results = all_at_once(24, lambda number: reserve(100, visitor(number % 6)))
    assert Counter(map(type, results)) == {Call: 10, BudgetHeld: 14}
    assert meter() == (0, 1000)


def test_a_models_name_may_be_long():
    name = "hf.co/a-publisher/A-Model-With-A-Long-Name-3.1-8B-Instruct-GGUF:Q4_K_M"
    services.reserve(payer=OWNER, model=name, microusd=1).full_clean()
    assert Call.objects.get().model == name
