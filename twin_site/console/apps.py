from importlib import import_module

from django.contrib.admin import apps as admin_apps


class ConsoleConfig(admin_apps.AdminConfig):
    default_site = "twin_site.console.site.Console"

    def ready(self) -> None:
        super().ready()
        import_module("twin_site.console.registrations")  # last, since it replaces what other apps registered
