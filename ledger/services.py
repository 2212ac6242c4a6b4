"""Reserve a call's worst case before it is made, and settle it afterwards."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from ledger import meters, prices
from ledger.budgets import VISITOR_METER, Payer, caps, day_meter
from ledger.models import Call, Meter
from ledger.prices import Usage

# A hold that outlives its turn's time limit by this much was left by a crash.
HOLD_GRACE = timedelta(minutes=2)


class BudgetSpent(Exception):
    """What is spent plus this call's worst case exceeds a cap."""


class CapReached(BudgetSpent):
    """It is the day's cap, so no other visitor fares better."""


class BudgetHeld(Exception):
    """There would be room, but running calls hold it."""


def reserve(*, payer: Payer, model: str, microusd: int, route: str = "") -> Call:
    day = timezone.localdate()
    limits = caps(payer, day)
    with transaction.atomic():
        call = Call.objects.create(
            day=day, purpose=payer.purpose, model=model, route=route, meters=list(limits), reserved_microusd=microusd
        )
        if all(meters.hold(name, day=day, microusd=microusd, cap=cap) for name, cap in limits.items()):
            return call
        transaction.set_rollback(True)
    spent = dict(Meter.objects.filter(name__in=limits).values_list("name", "spent_microusd"))
    if exceeded := [name for name, cap in limits.items() if spent.get(name, 0) + microusd > cap]:
        raise CapReached if day_meter(day) in exceeded else BudgetSpent
    raise BudgetHeld


def settle(call: Call, usage: Usage, *, estimated: bool = False) -> int:
    """Charges the usage and returns its cost, in full also where that is more than was held."""
    return _close(
        call,
        Call.State.ESTIMATED if estimated else Call.State.SETTLED,
        prices.cost(call.model, usage),
        saved_microusd=prices.saved_by_caching(call.model, usage),
        input_tokens=usage.input,
        output_tokens=usage.output,
        cache_write_tokens=usage.cache_write_5m + usage.cache_write_1h,
        cache_read_tokens=usage.cache_read,
    )


def release(call: Call, *, status: int = 0) -> int:
    """For a call that the provider refused or never received."""
    return _close(call, Call.State.FREE, 0, refused_with=status)


def charge_in_full(call: Call) -> int:
    """For a call that may have begun, but of which no usage arrived."""
    return _close(call, Call.State.ESTIMATED, call.reserved_microusd)


def note_failure(call: Call, summary: str) -> None:
    Call.objects.filter(pk=call.pk).update(failure=summary)


def expire_holds() -> None:
    begun_before = timezone.now() - timedelta(seconds=settings.TWIN_TURN_SECONDS) - HOLD_GRACE
    for call in Call.objects.filter(state=Call.State.HELD, created_at__lt=begun_before):
        _close(call, Call.State.EXPIRED, call.reserved_microusd)


def forget_visitors() -> None:
    """A visitor's share matters for one day. The day's own meter and the calls keep the sums."""
    Meter.objects.filter(name__startswith=VISITOR_METER, day__lt=timezone.localdate(), held_microusd=0).delete()


def _close(call: Call, state: Call.State, cost: int, **figures: int) -> int:
    with transaction.atomic(savepoint=False):
        if meters.close_call(call.pk, state=state.value, cost_microusd=cost, **figures):
            for name in call.meters:  # in the order of reserving, so that the two cannot deadlock
                meters.charge(name, held=call.reserved_microusd, cost=cost)
    return cost
