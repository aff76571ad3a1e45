import sys

import pytest

from tests.support.tester import build_student, need

collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]  # The tester needs Linux.


@pytest.fixture(scope="session")
def student(tmp_path_factory):
    """The built program. No test changes its folder, and each pytest-xdist worker builds its own."""
    need("Xvfb")
    program = build_student(tmp_path_factory.mktemp("student") / "cub3D", "-g")
    program.with_name("student.asset").touch()
    return program
