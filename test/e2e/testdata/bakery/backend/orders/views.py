from django.conf import settings
from django.http import JsonResponse
from django.shortcuts import redirect, render

from .models import Bread, Order
from .tasks import bake


def index(request):
    if request.method == "POST":
        bake.delay(Order.objects.create(text=request.POST["text"]).pk)
        return redirect("/")
    return render(request, "index.html", {"orders": Order.objects.order_by("pk"), "vite": settings.VITE_ORIGIN})


def breads(request):
    return JsonResponse({"breads": [bread.name for bread in Bread.objects.order_by("name")]})
