from django.db import transaction
from django.urls import path
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.urls import urlpatterns

from .models import Counter, Step


class Bare(APIView):
    authentication_classes = permission_classes = ()

    def post(self, request, number):
        with transaction.atomic():
            counter = Counter.objects.select_for_update(no_key=True).get(pk=number)
            Step.objects.create(counter=counter, amount=request.data["amount"])
            counter.total += request.data["amount"]
            counter.save()
        return Response({"total": counter.total})


urlpatterns = [path("api/v1/bare/<int:number>/", Bare.as_view()), *urlpatterns]
