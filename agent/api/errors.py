"""Turns every refusal into JSON that says what to change."""

import logging
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import Http404
from rest_framework import exceptions, views
from rest_framework.response import Response

from agent.conversations.claims import MOST_TURNS, ConversationBusy, ConversationFull, NoSuchConversation
from agent.conversations.rate_limit import TooManyMessages

logger = logging.getLogger(__name__)


def handle_error(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case NoSuchConversation():
            return _refusal(404, "no_such_conversation", "There is no such conversation. Start a new one.")
        case ConversationBusy():
            return _refusal(409, "conversation_busy", "This conversation is still answering. Wait for that reply.")
        case ConversationFull():
            return _refusal(409, "conversation_full", f"This conversation has had {MOST_TURNS} turns. Start a new one.")
        case TooManyMessages(wait_seconds=wait):
            return _refusal(429, "rate_limited", f"Too many messages. Try again in {wait} seconds.", wait=wait)
        case OperationalError() | InterfaceError():
            logger.warning("A request could not reach the database (%s).", type(error).__name__)
            return _refusal(503, "unavailable", "The twin cannot reach its database. Try again shortly.", wait=5)
        case RecursionError():
            return _refusal(400, "parse_error", "The JSON is nested too deeply.")
        case exceptions.ValidationError(detail=dict() as fields):
            detail = " ".join(f"{name}: {' '.join(map(str, faults))}" for name, faults in fields.items())
            is_sensitive = any(
                getattr(fault, "code", "") == "sensitive" for faults in fields.values() for fault in faults
            )
            response = _refusal(400, "sensitive" if is_sensitive else "invalid", detail)
            response.data["fields"] = fields
            return response
        case Http404():
            error = exceptions.NotFound()
    if standard := views.exception_handler(error, context):
        standard.data["code"] = standard.data["detail"].code
        standard.content_type = "application/json"
    return standard


def _refusal(status: int, code: str, detail: str, *, wait: int = 0) -> Response:
    headers = {"Retry-After": str(wait)} if wait else None
    return Response({"code": code, "detail": detail}, status, headers=headers, content_type="application/json")
