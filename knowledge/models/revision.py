"""The token by which every worker notices a change in the published knowledge, or in how it is to answer."""

import secrets

from django.db import connection, models


class RevisionManager(models.Manager["Revision"]):
    def current(self) -> str:
        with connection.cursor() as cursor:  # plain SQL, as every turn asks
            cursor.execute("SELECT token FROM knowledge_revision")
            return next((token for (token,) in cursor.fetchall()), "")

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
