"""Keeps search told of the questions that the owner has answered."""

from django.db.models.signals import post_delete
from django.dispatch import receiver

from agent.models import Asking, Question
from knowledge.models import Revision
from knowledge.search.answers import Answerer, answerer_wanted


@receiver(answerer_wanted)
def _offer_answers(**signal: object) -> Answerer:
    from agent.questions.grouping import answerer  # it brings the models' libraries, which few commands need

    return answerer()


@receiver(post_delete, sender=Asking)
def _forget_wording(instance: Asking, **signal: object) -> None:
    if instance.question_id and Question.objects.filter(pk=instance.question_id).exclude(document=None).exists():
        Revision.objects.renew()
