from django.urls import path

from orders import views

urlpatterns = [path("", views.index), path("api/breads", views.breads)]
