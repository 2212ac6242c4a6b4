from django.contrib.admin.forms import AdminAuthenticationForm

from twin_site.accounts import account_named


class LoginForm(AdminAuthenticationForm):
    def clean_username(self) -> str:
        """One spelling for each name, known or not, so that other capitals buy no more guesses and tell nothing."""
        typed: str = self.cleaned_data["username"]
        account = account_named(typed)
        return account.username if account else typed.casefold()
