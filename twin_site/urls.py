from django.contrib import admin
from django.contrib.auth.views import PasswordResetConfirmView
from django.urls import include, path, reverse_lazy

from twin_site import views

set_password = PasswordResetConfirmView.as_view(
    post_reset_login=True,
    post_reset_login_backend="django.contrib.auth.backends.ModelBackend",
    success_url=reverse_lazy("admin:index"),
)

urlpatterns = [
    path("api/", include("twin_site.api_schema")),
    path("api/", include("agent.api.urls")),
    path("", include("agent.widget.urls")),
    path("api/admin/", include("twin_site.admin_api")),
    path("healthz", views.health),
    path("admin/password/<uidb64>/<token>/", set_password, name="set_password"),
    path("admin/", admin.site.urls),
]

handler400 = views.bad_request
handler404 = views.not_found
handler500 = views.server_error
