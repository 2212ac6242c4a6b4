"""The queue and its decisions over HTTP, for a caller that holds the admin token."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, generics, pagination, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from approvals import services
from approvals.models import LONGEST_MESSAGE, ContactRequest, ContactRequestQuerySet, Status


class ContactRequestSerializer(serializers.ModelSerializer):
    class Meta:
        model = ContactRequest
        fields = ["id", "status", "created_at", "name", "email", "message", "conversation", "decided_at", "error"]


class QueueFilterSerializer(serializers.Serializer):
    status = serializers.ChoiceField(Status.choices, required=False)


class DecisionSerializer(serializers.Serializer):
    decision = serializers.ChoiceField(["approve", "reject"])
    note = serializers.CharField(max_length=LONGEST_MESSAGE, default="", allow_blank=True)


class DecidedBefore(exceptions.APIException):
    status_code = 409
    default_code = "already_decided"
    default_detail = "This request was already decided, or has expired."


class QueuePages(pagination.PageNumberPagination):
    page_size = 50


@extend_schema(summary="List contact requests, newest first", parameters=[QueueFilterSerializer])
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
        self.get_object()
        form = DecisionSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        try:
            if form.validated_data["decision"] == "approve":
                services.approve(request_id=pk, note=form.validated_data["note"])
            else:
                services.reject(request_id=pk)
        except services.AlreadyDecided:
            raise DecidedBefore from None
        return Response(ContactRequestSerializer(self.get_object()).data)
