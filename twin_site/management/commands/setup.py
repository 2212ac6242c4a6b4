from argparse import ArgumentParser
from typing import Any

from django import forms
from django.core.management.base import BaseCommand, CommandError

from twin_site.owner import password_link, set_up_owner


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
        account = set_up_owner(**form.cleaned_data)
        self.stdout.write(f"Your login name is {account.username}. Start `twin serve`, and set your password at")
        self.stdout.write(password_link(account))
