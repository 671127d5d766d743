from anyascii import anyascii
from django.apps.registry import Apps
from django.db import migrations


def fold_names(apps: Apps, schema_editor: object) -> None:
    model = apps.get_model("payouts", "Player")
    players = list(model.objects.only("name"))
    for player in players:
        player.search_name = " ".join(anyascii(player.name).lower().split())
    model.objects.bulk_update(players, ["search_name"], batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [("payouts", "0004_controls")]

    operations = [migrations.RunPython(fold_names, migrations.RunPython.noop)]
