from datetime import timedelta

from django.db.models import Sum
from hypothesis import strategies as st
from hypothesis.stateful import Bundle, invariant, multiple, rule

from ledger import services
from ledger.budgets import Payer
from ledger.models import Call, Meter
from ledger.prices import Usage
from tests.support.machines import DatabaseMachine, run_machine

CAP, SHARE = 1000, 500


class Ledger(DatabaseMachine):
    calls = Bundle("calls")

    @rule(target=calls, visitor=st.sampled_from("abc"), microusd=st.integers(10, 600))
    def reserve(self, visitor, microusd):
        payer = Payer(purpose=Call.Purpose.VISITOR, key=visitor)
        try:
            return services.reserve(payer=payer, model="claude-sonnet-5-5", microusd=microusd)
        except (services.BudgetSpent, services.BudgetHeld):
            return multiple()

    @rule(call=calls, part=st.floats(0, 1))
    def settle(self, call, part):
        services.settle(call, Usage(input=int(call.reserved_microusd * part) // 2))

    @rule(call=calls, close=st.sampled_from([services.release, services.charge_in_full]))
    def fail(self, call, close):
        close(call)

    @rule(minutes=st.sampled_from([1, 4, 200, 1440]))
    def wait(self, minutes):
        self.clock.shift(timedelta(minutes=minutes))
        services.expire_holds()
        services.forget_visitors()

    @invariant()
    def meters_equal_their_calls_and_stay_under_their_caps(self):
        for meter in Meter.objects.all():
            is_day = meter.name.startswith("day:")
            assert meter.spent_microusd + meter.held_microusd <= (CAP if is_day else SHARE)
            if is_day:
                calls = Call.objects.filter(day=meter.day)
                held = calls.filter(state=Call.State.HELD).aggregate(sum=Sum("reserved_microusd", default=0))
                assert meter.held_microusd == held["sum"]
                assert meter.spent_microusd == calls.aggregate(sum=Sum("cost_microusd"))["sum"]


def test_any_order_of_events_keeps_the_books(db, settings):
    settings.TWIN_DAILY_BUDGET_MICROUSD, settings.TWIN_VISITOR_SHARE = CAP, SHARE / CAP
    settings.TIME_ZONE = "Europe/Amsterdam"
    run_machine(Ledger)
