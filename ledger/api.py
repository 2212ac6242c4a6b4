"""Today's spend over HTTP, for a caller that holds the admin token."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ledger.budgets import spend_today


class SpendSerializer(serializers.Serializer):
    spent_microusd = serializers.IntegerField()
    held_microusd = serializers.IntegerField(help_text="Reserved by calls that are still running.")
    cap_microusd = serializers.IntegerField()


class SpendView(APIView):
    @extend_schema(summary="Today's spend against the cap", responses=SpendSerializer)
    def get(self, request: Request) -> Response:
        return Response(SpendSerializer(spend_today()).data)
