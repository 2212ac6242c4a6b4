from decimal import Decimal


def in_dollars(microusd: int) -> Decimal:
    return Decimal(microusd).scaleb(-6)


def dollars(microusd: int) -> str:
    """In cents, or finer for amounts as small as one answer's."""
    places = 4 if abs(microusd) < 100_000 and microusd % 10_000 else 2
    return f"{'-' if microusd < 0 else ''}${in_dollars(abs(microusd)):,.{places}f}"
