from django.db import models


class Bread(models.Model):
    """The catalogue, which db/seed fills."""

    name = models.TextField(primary_key=True)

    class Meta:
        managed = False
        db_table = "breads"


class Order(models.Model):
    text = models.TextField()
    state = models.TextField(default="waiting")
