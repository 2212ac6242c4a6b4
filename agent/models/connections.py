"""The outside MCP servers that the owner has connected, and what each of their tools may do."""

from typing import Self

from django.core.validators import RegexValidator
from django.db import models

from approvals.models import digest

NAME = RegexValidator(r"^[A-Za-z][A-Za-z0-9_-]*\Z", "Start with a letter, and use only letters, digits, - and _.")


class ConnectionQuerySet(models.QuerySet["Connection"]):
    def in_trouble(self) -> Self:
        return self.filter(~models.Q(error="") | models.Q(pk__in=OutsideTool.objects.changed().values("connection")))


class Connection(models.Model):
    name = models.CharField(
        max_length=30, unique=True, validators=[NAME], help_text="Such as calendar. Visitors see it as a source."
    )
    url = models.CharField("address", max_length=2000, help_text="Such as https://calendar.example.org/mcp")
    sealed_token = models.TextField(blank=True, editable=False)
    may_be_private = models.BooleanField(default=False, editable=False)
    checked_at = models.DateTimeField("last checked", null=True, editable=False)
    error = models.TextField(blank=True, editable=False)

    objects = ConnectionQuerySet.as_manager()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class OutsideToolQuerySet(models.QuerySet["OutsideTool"]):
    def switched_on(self) -> Self:
        return self.exclude(mode=OutsideTool.Mode.OFF)

    def changed(self) -> Self:
        """Switched off because the server changed them, and not looked at since."""
        return self.filter(before_change__isnull=False)


class OutsideTool(models.Model):
    """As its server last described it. The model gets this copy, and only while the owner has it switched on."""

    class Mode(models.TextChoices):
        OFF = "off", "Off"
        READ = "read", "Read"
        APPROVE = "approve", "Needs approval"

    connection = models.ForeignKey(Connection, models.CASCADE, related_name="tools")
    name = models.CharField(max_length=128)
    description = models.TextField(blank=True)
    schema = models.JSONField()
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.OFF)
    obstacle = models.TextField(blank=True, help_text="Why it cannot be switched on.")
    before_change = models.JSONField(null=True, blank=True, help_text="The description and schema that were allowed.")

    objects = OutsideToolQuerySet.as_manager()

    class Meta:
        ordering = ["connection_id", "name"]
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["connection", "name"], name="one_tool_of_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def definition(self) -> dict[str, object]:
        return {"description": self.description, "schema": self.schema}

    @property
    def digest(self) -> str:
        return digest(self.definition)
