"""The rate limit's sliding window."""

from django.db import models


class Visitor(models.Model):
    """One address, known only by a keyed hash. Its row is the lock that makes the count exact."""

    key = models.CharField(max_length=32, primary_key=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key


class Visit(models.Model):
    visitor = models.ForeignKey(Visitor, models.CASCADE, db_index=False)
    at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["visitor", "at"])]

    def __str__(self) -> str:
        return f"Visit {self.pk}"
