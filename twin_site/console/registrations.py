"""Changes to what Django and its packages put in the admin."""

from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Group, User
from django_q.models import Schedule

from twin_site.console.people import PeopleAdmin

# The two groups are fixed, and whoever can write a schedule can have the server call any Python function.
admin.site.unregister([Group, Schedule, User])
admin.site.register(User, PeopleAdmin)
apps.get_app_config("auth").verbose_name = "People"
