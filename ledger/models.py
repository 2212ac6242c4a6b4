"""Money is counted in whole micro-dollars."""

from django.db import models


class Meter(models.Model):
    """What one capped budget has used: a local day, one visitor's part of that day, or one eval run."""

    name = models.CharField(max_length=120, primary_key=True)
    day = models.DateField(db_index=True)
    spent_microusd = models.PositiveBigIntegerField(default=0)
    held_microusd = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return self.name


class Call(models.Model):
    """One request to the provider, from the hold on its worst case to its final cost."""

    class Purpose(models.TextChoices):
        VISITOR = "visitor"
        OWNER = "owner", "Owner or editor"
        EVAL = "eval"

    class State(models.TextChoices):
        HELD = "held"
        SETTLED = "settled", "Settled from the provider's usage"
        FREE = "free", "Refused, so free"
        ESTIMATED = "estimated", "Without its usage, so charged the most it could cost"
        EXPIRED = "expired", "Never settled, so charged in full"

    KEY_REFUSALS = (401, 403)

    created_at = models.DateTimeField("time", auto_now_add=True)
    day = models.DateField(db_index=True, help_text="The local day on which the call began.")
    purpose = models.CharField(max_length=10, choices=Purpose)
    model = models.TextField()
    state = models.CharField(max_length=10, choices=State, default=State.HELD)
    refused_with = models.PositiveSmallIntegerField(default=0, help_text="The HTTP status, where there was one.")
    failure = models.TextField(blank=True, default="", db_default="")
    route = models.CharField(
        max_length=16,
        blank=True,
        default="",
        db_default="",
        help_text="Equal for calls under the same provider settings.",
    )
    meters = models.JSONField(default=list, help_text="Where the hold stands. Emptied afterwards: it names a visitor.")
    reserved_microusd = models.PositiveBigIntegerField()
    cost_microusd = models.PositiveBigIntegerField(default=0)
    saved_microusd = models.BigIntegerField(default=0, help_text="By caching. Negative when the call only wrote.")
    input_tokens = models.PositiveIntegerField(default=0)
    output_tokens = models.PositiveIntegerField(default=0)
    cache_write_tokens = models.PositiveIntegerField(default=0)
    cache_read_tokens = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = "model call"
        indexes = [models.Index(fields=["created_at"], condition=models.Q(state="held"), name="open_holds")]

    def __str__(self) -> str:
        return f"Call {self.pk} to {self.model}"
