from importlib import import_module

from django.contrib import admin
from django.urls import include, path

admin.autodiscover()
import_module("twin_site.console.registrations")  # last, since it replaces what other apps registered

urlpatterns = [path("", include("twin_site.console.password_urls")), path("admin/", admin.site.urls)]
