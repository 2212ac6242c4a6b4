from argparse import ArgumentParser
from typing import Any

from django import forms
from django.core.management.base import BaseCommand, CommandError

from twin_site.accounts import new_password_link
from twin_site.address import has_public_url, last_served_at
from twin_site.owner import NotAnOwner, set_up_owner


class OwnerForm(forms.Form):
    name = forms.CharField(max_length=200)
    email = forms.EmailField(max_length=150)  # it is also the login name


class Command(BaseCommand):
    help = "Creates the owner's profile and admin account, and prints a one-time link to set its password."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--name", required=True, help="The person whom the twin speaks about.")
        parser.add_argument("--email", required=True, help="Their mail address, which is also their login name.")

    def handle(self, *args: Any, **options: Any) -> None:
        form = OwnerForm(options)
        if not form.is_valid():
            raise CommandError(" ".join(f"--{name}: {faults[0]}" for name, faults in form.errors.items()))
        try:
            account = set_up_owner(**form.cleaned_data)
        except NotAnOwner as refusal:
            advice = "Give the owner's address, or first make them an owner who may log in, under People in the admin."
            raise CommandError(f"--email: {refusal}, so nothing was changed. {advice}") from refusal
        if not has_public_url():
            self.stdout.write("TWIN_PUBLIC_URL is not set. If you serve on another port, put that one in the link.")
        self.stdout.write(f"Your login name is {account.username}. Start `twin serve`, and set your password at")
        self.stdout.write(new_password_link(account, address="" if has_public_url() else last_served_at()))
