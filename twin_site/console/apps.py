from django.contrib.admin import apps as admin_apps


class ConsoleConfig(admin_apps.SimpleAdminConfig):
    """The admin's pages import nearly everything. They load with the URLs, which most commands do not need."""

    default_site = "twin_site.console.site.Console"
