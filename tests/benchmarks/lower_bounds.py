"""The core of the tests, with each dependency at the lowest version that pyproject.toml allows.

Arguments go to pytest, in place of the core.
"""

import json
import re
import subprocess
import sys
import tomllib
import venv

from tests.benchmarks import DIRECTORY
from tests.support.service import ROOT, environment

TEST_TOOLS = (
    "hypothesis",
    "jsonschema-rs",
    "pytest",
    "pytest-django",
    "pytest-xdist",
    "standardwebhooks",
)
CORE = (
    "tests/casino/cli/test_up.py",
    "tests/casino/database",
    "tests/casino/operations/test_connecting.py",
    "tests/casino/operations/test_production.py",
    "tests/casino/web/test_cors.py",
    "tests/casino/web/test_gateway.py",
    "tests/audit/log",
    "tests/payouts/test_currency.py",
    "tests/tables/gameplay/test_clocks.py",
    "tests/releases/test_releases.py",
)


def lowest(requirement):
    """Turn `celery>=5.7,<6` into `celery==5.7`."""
    name, version = re.match(r"(.+?)>=([\d.]+)", requirement).groups()
    return f"{name}=={version}"


def main():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    pins = [lowest(each) for each in project["project"]["dependencies"]]
    venv.create(DIRECTORY / "venv", with_pip=True)
    python = DIRECTORY / "venv/bin/python"
    install = [
        python,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-compile",
        "--only-binary",
        ":all:",
        *pins,
    ]
    subprocess.run([*install, *TEST_TOOLS], check=True)
    pytest = [python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *(sys.argv[1:] or CORE)]
    done = subprocess.run(pytest, cwd=ROOT, env=environment(PYTHONPATH=str(ROOT)))
    print(json.dumps({"versions": pins, "passed": done.returncode == 0}))
    return done.returncode


if __name__ == "__main__":
    sys.exit(main())
