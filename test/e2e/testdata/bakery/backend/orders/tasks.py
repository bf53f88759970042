from celery import shared_task

from .models import Order


@shared_task
def bake(order):
    Order.objects.filter(pk=order).update(state="baked")
