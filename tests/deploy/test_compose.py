import yaml

from tests.support.service import ROOT


def test_one_service_builds_the_image_at_every_start_and_the_others_wait_for_it():
    services = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]
    builder = services.pop("migrate")
    assert ("build" in builder, builder["pull_policy"]) == (True, "build")
    others = [each for each in services.values() if each["image"] == builder["image"]]
    assert {each["command"][1] for each in others} == {"web", "clocks", "chores", "beat"}
    for each in others:
        assert ("build" in each, each["pull_policy"]) == (False, "never")
        assert each["depends_on"] == {"migrate": {"condition": "service_completed_successfully"}}
