"""The owner: their profile, their admin account and the link that sets its password."""

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from approvals.mail import Owner
from knowledge.models import Profile
from knowledge.services import save_profile
from twin_site.roles import create_groups


def current_owner() -> Owner:
    profile = Profile.objects.current()
    return Owner(name=profile.name or "The owner", email=profile.email)


def owner_account() -> User | None:
    return User.objects.filter(is_superuser=True, groups__name="Owner").order_by("pk").first()


@transaction.atomic
def set_up_owner(*, name: str, email: str) -> User:
    """Safe to repeat: the account keeps its password, and a new one starts without any."""
    owners, _editors = create_groups()
    save_profile(name=name, email=email)
    account = User.objects.filter(username=email).first() or owner_account()
    if account is None:
        account = User()
        account.set_unusable_password()
    account.username = account.email = email
    account.is_active = account.is_staff = account.is_superuser = True
    account.save()
    account.groups.add(owners)
    return account


def password_link(account: User) -> str:
    """Works once, for three days."""
    arguments = [urlsafe_base64_encode(str(account.pk).encode()), default_token_generator.make_token(account)]
    return settings.TWIN_PUBLIC_URL + reverse("set_password", "twin_site.console.password_urls", args=arguments)
