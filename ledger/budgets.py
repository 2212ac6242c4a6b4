"""Who pays for a call, and which caps that puts it under."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.utils import timezone

from ledger.models import Call, Meter

VISITOR_METER = "visitor:"


@dataclass(frozen=True, kw_only=True)
class Payer:
    purpose: Call.Purpose
    key: str = ""  # a visitor's hashed address, or an eval run's id


@dataclass(frozen=True, kw_only=True)
class Spend:
    spent_microusd: int
    held_microusd: int
    cap_microusd: int


OWNER = Payer(purpose=Call.Purpose.OWNER)


def caps(payer: Payer, day: date) -> dict[str, int]:
    """The cap on each meter that the payer draws from, with the one that all visitors share last."""
    if payer.purpose == Call.Purpose.EVAL:
        return {f"eval:{payer.key}": settings.TWIN_EVAL_BUDGET_MICROUSD}
    shared = {day_meter(day): settings.TWIN_DAILY_BUDGET_MICROUSD}
    if payer.purpose == Call.Purpose.VISITOR and settings.TWIN_VISITOR_SHARE < 1:
        return {f"{VISITOR_METER}{day}:{payer.key}": visitor_share()} | shared
    return shared


def visitor_share() -> int:
    return int(settings.TWIN_DAILY_BUDGET_MICROUSD * settings.TWIN_VISITOR_SHARE)


def spend_today() -> Spend:
    meter = Meter.objects.filter(name=day_meter(timezone.localdate())).first() or Meter()
    return Spend(
        spent_microusd=meter.spent_microusd,
        held_microusd=meter.held_microusd,
        cap_microusd=settings.TWIN_DAILY_BUDGET_MICROUSD,
    )


def next_reset(after: datetime | None = None) -> datetime:
    """The next local midnight, found by the calendar: a day can last 23 or 25 hours."""
    tomorrow = timezone.localdate(after) + timedelta(days=1)
    return datetime.combine(tomorrow, time.min, timezone.get_current_timezone())


def day_meter(day: date) -> str:
    return f"day:{day}"
