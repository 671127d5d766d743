from django.db import models


class Counter(models.Model):
    total = models.BigIntegerField(default=0)

    def __str__(self):
        return f"counter {self.pk}"


class Step(models.Model):
    counter = models.ForeignKey(Counter, models.PROTECT)
    amount = models.BigIntegerField()

    def __str__(self):
        return f"step {self.pk}"
