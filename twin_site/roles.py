"""The groups Owner and Editor."""

from django.contrib.auth.models import Group, Permission


def create_groups() -> tuple[Group, Group]:
    owners, _ = Group.objects.get_or_create(name="Owner")
    owners.permissions.add(*Permission.objects.all())
    editors, _ = Group.objects.get_or_create(name="Editor")
    editors.permissions.add(*Permission.objects.filter(content_type__app_label="knowledge"))
    return owners, editors
