"""The person whom the twin speaks about."""

from typing import Any

from django.db import models
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from knowledge.models.revision import Revision


class ProfileQuerySet(models.QuerySet["Profile"]):
    def current(self) -> "Profile":
        """The one row, or an unsaved blank one before `twin setup`."""
        return self.filter(pk=1).first() or Profile(pk=1)


class Profile(models.Model):
    name = models.CharField(max_length=200)
    email = models.EmailField(help_text="Where contact requests go. Visitors see it only once you approve theirs.")

    objects = ProfileQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "profile"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_profile")]

    def __str__(self) -> str:
        return self.name


@receiver([post_save, post_delete], sender=Profile)
def _renew_revision(**kwargs: Any) -> None:
    Revision.objects.renew()  # the owner's name is part of all evidence
