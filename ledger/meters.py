"""The statements that move money.

Plain SQL, the same on both databases: the ORM has no conditional upsert, and is slow to build these on every call.
"""

from datetime import date

from django.db import connection

HOLD = """
    INSERT INTO ledger_meter AS meter (name, day, spent_microusd, held_microusd) VALUES (%(name)s, %(day)s, 0, %(hold)s)
    ON CONFLICT (name) DO UPDATE SET held_microusd = meter.held_microusd + %(hold)s
    WHERE %(hold)s = 0 OR meter.spent_microusd + meter.held_microusd + %(hold)s <= %(cap)s
"""
CHARGE = """
    UPDATE ledger_meter SET held_microusd = held_microusd - %(hold)s, spent_microusd = spent_microusd + %(cost)s
    WHERE name = %(name)s
"""
CLOSE = "UPDATE ledger_call SET meters = '[]', {columns} WHERE id = %(id)s AND state = 'held'"


def hold(name: str, *, day: date, microusd: int, cap: int) -> bool:
    """One conditional statement, so no crowd can slip between the check and the hold."""
    if microusd > cap:  # a new meter's first hold does not pass the WHERE
        return False
    with connection.cursor() as cursor:
        cursor.execute(HOLD, {"name": name, "day": day, "hold": microusd, "cap": cap})
        return cursor.rowcount == 1


def close_call(call_id: int, **figures: int | str) -> bool:
    """Sets those columns, unless the call has been closed before."""
    with connection.cursor() as cursor:
        cursor.execute(
            CLOSE.format(columns=", ".join(f"{name} = %({name})s" for name in figures)), figures | {"id": call_id}
        )
        return cursor.rowcount == 1


def charge(name: str, *, held: int, cost: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(CHARGE, {"name": name, "hold": held, "cost": cost})
