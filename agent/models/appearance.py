"""How the chat looks, and what it says before the first question."""

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models

MOST_QUESTIONS = 6
LONGEST_QUESTION = 150
LONGEST_GREETING = 600
GREETING_HELP = f"Shown as you write it, in up to {LONGEST_GREETING} characters. {{name}} becomes your name."
QUESTIONS_HELP = f"One on each line, {MOST_QUESTIONS} at most. Choose questions that your documents answer."


def validate_questions(text: str) -> None:
    questions = _lines(text)
    if len(questions) > MOST_QUESTIONS:
        raise ValidationError(f"These are {len(questions)} questions. Keep {MOST_QUESTIONS} at most.")
    if any(len(question) > LONGEST_QUESTION for question in questions):
        raise ValidationError(f"Keep each question within {LONGEST_QUESTION} characters.")


class AppearanceQuerySet(models.QuerySet["Appearance"]):
    def current(self) -> "Appearance":
        """The one row, or an unsaved one with the defaults."""
        return self.filter(pk=1).first() or Appearance(pk=1)


class Appearance(models.Model):
    accent = models.CharField(
        "accent colour",
        max_length=7,
        default="#2457c5",
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", "Give a colour such as #2457c5.")],
        help_text="Any colour will do: the chat adjusts its text to stay readable.",
    )
    greeting_en = models.TextField(
        "greeting",
        max_length=LONGEST_GREETING,
        default="Hello! I answer questions about the work of {name}, and show the source of everything I say.",
        help_text=GREETING_HELP,
    )
    questions_en = models.TextField(
        "suggested questions",
        blank=True,
        default="Where does {name} work now?\nWhat skills does {name} have?\nWhat did {name} study?",
        validators=[validate_questions],
        help_text=QUESTIONS_HELP,
    )
    greeting_nl = models.TextField(
        "greeting",
        max_length=LONGEST_GREETING,
        default="Hallo! Ik beantwoord vragen over het werk van {name}, en laat bij alles de bron zien.",
        help_text=GREETING_HELP,
    )
    questions_nl = models.TextField(
        "suggested questions",
        blank=True,
        default="Waar werkt {name} nu?\nWelke vaardigheden heeft {name}?\nWelke opleiding heeft {name} gevolgd?",
        validators=[validate_questions],
        help_text=QUESTIONS_HELP,
    )

    objects = AppearanceQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "appearance"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_appearance")]

    def __str__(self) -> str:
        return "The chat"

    def greeting(self, language: str, name: str) -> str:
        return (self.greeting_nl if language == "nl" else self.greeting_en).replace("{name}", name)

    def questions(self, language: str, name: str) -> list[str]:
        return _lines((self.questions_nl if language == "nl" else self.questions_en).replace("{name}", name))


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
