"""The queue and its decisions over HTTP, for a caller that holds the admin token."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, generics, pagination, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from approvals import services
from approvals.models import LONGEST_MESSAGE, ContactRequest, ContactRequestQuerySet, Status, digest


class ContactRequestSerializer(serializers.ModelSerializer):
    plan = serializers.DictField(read_only=True, help_text="Exactly what will run, or what was approved.")
    digest = serializers.SerializerMethodField(help_text="Of the plan.")

    class Meta:
        model = ContactRequest
        fields = [
            *["id", "status", "created_at", "name", "email", "message", "conversation", "decided_at", "error"],
            *["kind", "summary", "language", "plan", "digest", "result"],
        ]

    def get_digest(self, request: ContactRequest) -> str:
        return digest(request.plan)


class QueueFilterSerializer(serializers.Serializer):
    status = serializers.ChoiceField(Status.choices, required=False)


class DecisionSerializer(serializers.Serializer):
    decision = serializers.ChoiceField(["approve", "reject"])
    note = serializers.CharField(max_length=LONGEST_MESSAGE, default="", allow_blank=True)
    digest = serializers.CharField(default="", help_text="Approves only if the plan, before the note, still has it.")


class DecidedBefore(exceptions.APIException):
    status_code = 409
    default_code = "already_decided"
    default_detail = "This request was already decided, or has expired."


class ChangedSince(exceptions.APIException):
    status_code = 409
    default_code = "plan_changed"
    default_detail = "What would run has changed. Read the request again, and send its new digest."


class QueuePages(pagination.PageNumberPagination):
    page_size = 50


@extend_schema(summary="List requests of every kind, newest first", parameters=[QueueFilterSerializer])
class QueueView(generics.ListAPIView):
    serializer_class = ContactRequestSerializer
    pagination_class = QueuePages

    def get_queryset(self) -> ContactRequestQuerySet:
        wanted = QueueFilterSerializer(data=self.request.query_params)
        wanted.is_valid(raise_exception=True)
        return ContactRequest.objects.filter(**wanted.validated_data)


class DecisionView(generics.GenericAPIView):
    queryset = ContactRequest.objects.all()
    serializer_class = DecisionSerializer

    @extend_schema(summary="Approve or reject a request", responses=ContactRequestSerializer)
    def post(self, request: Request, pk: UUID) -> Response:
        original = self.get_object()
        form = DecisionSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        try:
            if form.validated_data["decision"] == "approve":
                _approve(original, note=form.validated_data["note"], seen=form.validated_data["digest"])
            else:
                services.reject(request_id=pk)
        except services.AlreadyDecided:
            raise DecidedBefore from None
        except services.PlanChanged:
            raise ChangedSince from None
        return Response(ContactRequestSerializer(self.get_object()).data)


def _approve(original: ContactRequest, *, note: str, seen: str) -> None:
    """The caller saw the plan without their note, and approves the one with it."""
    if seen and original.status == Status.PENDING:
        if seen != digest(original.plan):
            raise services.PlanChanged
        original.note = note
        seen = digest(original.plan)
    services.approve(request_id=original.pk, note=note, seen=seen)
