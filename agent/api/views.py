"""The visitors' endpoints. None needs a login or sets a cookie: an id that cannot be guessed is the only key."""

from typing import Any
from uuid import UUID

from django.http import HttpResponseBase
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema, extend_schema_view
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.generics import get_object_or_404
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from agent.api import serializers
from agent.api.replies import public_approval, public_feedback, public_receipt, public_reply
from agent.api.streaming import EventStreamRenderer, stream_turn
from agent.conversations.claims import NoSuchConversation, is_answering
from agent.conversations.erasure import erase_conversation
from agent.conversations.feedback import rate_turn
from agent.conversations.messages import leave_message
from agent.conversations.rate_limit import visitor_key
from agent.conversations.turns import open_turn, take_turn
from agent.models import Conversation, Turn
from approvals.models import ContactRequest

STREAM = OpenApiResponse(str, "The events `start`, `tool`, `sentence` and `done`, each with one line of JSON.")


class ChatView(APIView):
    renderer_classes = [JSONRenderer, EventStreamRenderer]
    takes_advertisements = False

    @extend_schema(
        summary="Ask a question",
        description="With `Accept: text/event-stream`, each sentence is sent as soon as it is proven.",
        parameters=[OpenApiParameter("format", exclude=True)],
        examples=[OpenApiExample("A first question", {"message": "Where does she work?"}, request_only=True)],
        request=serializers.ChatSerializer,
        responses={(200, "application/json"): serializers.ReplySerializer, (200, "text/event-stream"): STREAM},
    )
    def post(self, request: Request) -> HttpResponseBase:
        asked = _validated(serializers.ChatSerializer, request)
        conversation_id = _conversation_id(asked["conversation"]) if asked["conversation"] else None
        if asked["create"] and conversation_id and conversation_id.version != 4:
            raise ValidationError({"conversation": ["To create one, give a random UUID of version 4."]})
        opened = open_turn(
            message=asked["message"],
            visitor=visitor_key(request),
            conversation_id=conversation_id,
            create=asked["create"],
            language=asked["language"],
            as_advertisement=self.takes_advertisements,
        )
        if EventStreamRenderer.media_type in request.headers.get("Accept", ""):
            return stream_turn(opened)
        *_, turn = take_turn(opened)  # in this request's thread, which a visitor's leaving does not stop
        assert isinstance(turn, Turn)
        return Response(public_reply(turn))


@extend_schema_view(
    post=extend_schema(
        summary="Set a job advertisement beside its evidence",
        description="The reply's `requirements` are in the advertisement's own words. There is no score.",
        examples=[OpenApiExample("An advertisement", {"message": "Requirements:\n- Python"}, request_only=True)],
    )
)
class MatchView(ChatView):
    takes_advertisements = True


@method_decorator(never_cache, name="get")
class ConversationView(APIView):
    @extend_schema(summary="Read a conversation", responses=serializers.HistorySerializer)
    def get(self, request: Request, id: str) -> Response:
        if not (conversation := Conversation.objects.filter(pk=_conversation_id(id)).first()):
            raise NoSuchConversation
        turns = conversation.turns.select_related("approval", "feedback").order_by("position")
        replies = [public_reply(turn) | public_feedback(turn) for turn in turns]
        return Response({"turns": replies, "answering": is_answering(conversation)})

    @extend_schema(summary="Erase a conversation", responses={204: None})
    def delete(self, request: Request, id: str) -> Response:
        if not erase_conversation(conversation_id=_conversation_id(id)):
            raise NoSuchConversation
        return Response(status=204)


class ContactView(APIView):
    @extend_schema(
        summary="Leave a message for the owner's approval",
        request=serializers.ContactSerializer,
        responses=serializers.ReceiptSerializer,
    )
    def post(self, request: Request) -> Response:
        details = _validated(serializers.ContactSerializer, request)
        return Response(public_receipt(leave_message(**details, visitor=visitor_key(request))))


@method_decorator(never_cache, name="get")
class ContactStatusView(APIView):
    @extend_schema(summary="The present status of a message", responses=serializers.ApprovalSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        return Response(public_approval(get_object_or_404(ContactRequest.objects.all(), pk=id)))


class FeedbackView(APIView):
    @extend_schema(summary="Rate an answer", request=serializers.FeedbackSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        given = _validated(serializers.FeedbackSerializer, request)
        try:
            rate_turn(turn_id=UUID(given["turn"]), helpful=given["helpful"], comment=given["comment"])
        except (ValueError, Turn.DoesNotExist):
            raise NotFound("There is no such turn.") from None
        return Response(status=204)


def _validated(form: type[Serializer], request: Request) -> dict[str, Any]:
    filled = form(data=request.data)
    filled.is_valid(raise_exception=True)
    return filled.validated_data


def _conversation_id(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError:
        raise NoSuchConversation from None
