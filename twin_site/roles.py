"""The groups Owner and Editor."""

from django.contrib.auth.models import Group, Permission, User
from django.db import transaction
from django.db.models import Q

OWNER, EDITOR = "Owner", "Editor"

KNOWLEDGE = Q(content_type__app_label="knowledge")
QUESTIONS = Q(content_type__app_label="agent", codename__in=["view_question", "change_question"])


def create_groups() -> tuple[Group, Group]:
    owners, _ = Group.objects.get_or_create(name=OWNER)
    owners.permissions.set(Permission.objects.all())
    editors, _ = Group.objects.get_or_create(name=EDITOR)
    editors.permissions.set(Permission.objects.filter(KNOWLEDGE | QUESTIONS))
    return owners, editors


@transaction.atomic
def give_role(*, account: User, role: str) -> None:
    """An owner is a superuser, and so may also use whatever a later version adds."""
    owners, editors = create_groups()
    account.is_staff, account.is_superuser = True, role == OWNER
    account.save()
    account.groups.set([owners if role == OWNER else editors])
