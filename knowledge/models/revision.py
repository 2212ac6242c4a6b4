"""The token by which every worker notices that the published knowledge has changed."""

import secrets

from django.db import models


class RevisionManager(models.Manager["Revision"]):
    def current(self) -> str:
        return next(iter(self.values_list("token", flat=True)), "")  # there is one row, and every turn asks

    def renew(self) -> None:
        """Call this in the transaction that makes the change."""
        # Random rather than counted: a rollback or a restored backup must not bring a token back with other contents.
        row = Revision(pk=1, token=secrets.token_hex(16))
        self.bulk_create([row], update_conflicts=True, unique_fields=["id"], update_fields=["token"])


class Revision(models.Model):
    token = models.CharField(max_length=32)

    objects = RevisionManager()

    def __str__(self) -> str:
        return self.token
