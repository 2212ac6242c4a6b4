"""The owner: their profile and their admin account."""

from django.contrib.auth.models import User
from django.db import transaction

from approvals.mail import Owner
from knowledge.models import Profile
from knowledge.services import save_profile
from twin_site.accounts import account_named
from twin_site.roles import create_groups


class NotAnOwner(Exception):
    """The address is that of someone to whom only an owner may give more access."""


def current_owner() -> Owner:
    profile = Profile.objects.current()
    return Owner(name=profile.name or "The owner", email=profile.email)


def owner_account() -> User | None:
    return User.objects.filter(is_superuser=True, is_active=True, groups__name="Owner").order_by("pk").first()


@transaction.atomic
def set_up_owner(*, name: str, email: str) -> User:
    """Safe to repeat: the account keeps its password, and a new one starts without any."""
    account = account_named(email) or owner_account()
    if account and not (account.is_superuser and account.is_active):
        raise NotAnOwner(f"{account} is {'an editor' if account.is_active else 'switched off'}")
    owners, _editors = create_groups()
    save_profile(name=name, email=email)
    if account is None:
        account = User()
        account.set_unusable_password()
    account.username = account.email = email
    account.is_active = account.is_staff = account.is_superuser = True
    account.save()
    account.groups.add(owners)
    return account
