from django.urls import path

from agent.api import views

urlpatterns = [
    path("chat", views.ChatView.as_view()),
    path("match", views.MatchView.as_view()),
    path("conversations/<str:id>", views.ConversationView.as_view()),
    path("contact", views.ContactView.as_view()),
    path("contact/<uuid:id>", views.ContactStatusView.as_view()),
    path("feedback", views.FeedbackView.as_view()),
]
