"""Reserve a call's worst case before it is made, and settle it afterwards."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from ledger import meters, prices
from ledger.budgets import VISITOR_METER, Payer, caps
from ledger.models import Call, Meter
from ledger.prices import Usage

# Longer than any call can run, so only a crash leaves a hold this old.
HOLD_LIFETIME = timedelta(minutes=3)


class BudgetSpent(Exception):
    """What is spent plus this call's worst case exceeds a cap."""


class BudgetHeld(Exception):
    """There would be room, but running calls hold it."""


def reserve(*, payer: Payer, model: str, microusd: int) -> Call:
    day = timezone.localdate()
    limits = caps(payer, day)
    with transaction.atomic():
        call = Call.objects.create(
            day=day, purpose=payer.purpose, model=model, meters=list(limits), reserved_microusd=microusd
        )
        if all(meters.hold(name, day=day, microusd=microusd, cap=cap) for name, cap in limits.items()):
            return call
        transaction.set_rollback(True)
    spent = dict(Meter.objects.filter(name__in=limits).values_list("name", "spent_microusd"))
    if any(spent.get(name, 0) + microusd > cap for name, cap in limits.items()):
        raise BudgetSpent
    raise BudgetHeld


def settle(call: Call, usage: Usage, *, estimated: bool = False) -> int:
    """Charges the usage and returns its cost."""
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


def release(call: Call) -> int:
    """For a call that the provider refused or never received."""
    return _close(call, Call.State.FREE, 0)


def charge_in_full(call: Call) -> int:
    """For a call that may have begun, but of which no usage arrived."""
    return _close(call, Call.State.ESTIMATED, call.reserved_microusd)


def expire_holds() -> None:
    for call in Call.objects.filter(state=Call.State.HELD, created_at__lt=timezone.now() - HOLD_LIFETIME):
        _close(call, Call.State.EXPIRED, call.reserved_microusd)


def forget_visitors() -> None:
    """A visitor's share matters for one day. The day's own meter and the calls keep the sums."""
    Meter.objects.filter(name__startswith=VISITOR_METER, day__lt=timezone.localdate(), held_microusd=0).delete()


def _close(call: Call, state: Call.State, cost: int, **tokens: int) -> int:
    with transaction.atomic():
        still_held = Call.objects.filter(pk=call.pk, state=Call.State.HELD)
        if still_held.update(state=state, cost_microusd=cost, meters=[], **tokens):
            for name in call.meters:  # in the order of reserving, so that the two cannot deadlock
                meters.charge(name, held=call.reserved_microusd, cost=cost)
    return cost
