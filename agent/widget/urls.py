from django.urls import path

from agent.widget import views

urlpatterns = [
    path("", views.page, name="chat"),
    path("widget.js", views.script, name="widget"),
    path("api/widget", views.AppearanceView.as_view()),
]
