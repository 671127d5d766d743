import pytest

from tests.support.witness import RunningWitness


@pytest.fixture(scope="package")
def witness(tmp_path_factory):
    """One process for all these tests, each of which gives its log a name of its own."""
    with RunningWitness(tmp_path_factory.mktemp("witness")) as running:
        yield running
