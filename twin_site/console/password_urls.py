"""Apart from the rest, so that `twin setup` can write its link without loading every view."""

from django.contrib.auth.views import PasswordResetConfirmView
from django.urls import path, reverse_lazy

from twin_site.accounts import SealedTokens

set_password = PasswordResetConfirmView.as_view(
    token_generator=SealedTokens(),
    post_reset_login=True,
    post_reset_login_backend="django.contrib.auth.backends.ModelBackend",
    success_url=reverse_lazy("admin:index"),
)

urlpatterns = [path("admin/password/<uidb64>/<token>/", set_password, name="set_password")]
