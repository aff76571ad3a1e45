import gc
import os
import signal
import site
from pathlib import Path

import pytest

from cub3d.checkout import PACKAGE, BuildError, check_fresh
from cub3d.cli import main
from tests.support.desktop import Desktop

ROOT = Path(__file__).resolve().parent.parent


def pytest_sessionstart():
    # A shell starts background jobs with Ctrl-C ignored, which the programs under test would inherit.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Hundreds of tests start Python, and each would otherwise compile the package and start BLAS's threads.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        for module in sorted(PACKAGE.rglob("*.pyx")):
            check_fresh(module)
    except BuildError as error:
        pytest.exit(str(error), returncode=1)


def pytest_collection_modifyitems(config, items):
    """The tester's tests mostly wait. In a parallel run, spread them out to keep the cores busy."""
    if not hasattr(config, "workerinput"):
        return
    waiting = [item for item in items if item.path.parent.name == "tester"]
    others = [item for item in items if item.path.parent.name != "tester"]
    places = {item: index / len(group) for group in (waiting, others) for index, item in enumerate(group)}
    items.sort(key=places.get)


def pytest_collection_finish():
    gc.freeze()  # The collected tests are many objects, which no later collection of garbage needs to visit.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CUB3D_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"a skip fails under CUB3D_NO_SKIPS: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def own_folder(tmp_path, tmp_path_factory, monkeypatch):
    """Each test works in an empty folder, and its subprocesses import the same cub3d."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")])))
    for name in "DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "NO_COLOR":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    home = tmp_path_factory.mktemp("home")  # so that no test touches real saves or settings
    monkeypatch.setenv("PYTHONUSERBASE", site.getuserbase())  # packages may lie under the real one
    monkeypatch.setenv("HOME", str(home))
    for name in "XDG_DATA_HOME", "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA":
        monkeypatch.setenv(name, str(home / name.lower()))


@pytest.fixture
def command(capsys):
    """Runs in this process, which is quicker. Gives the exit status, stdout and stderr."""

    def run(*arguments):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as leaving:
            status = leaving.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def desktop(tmp_path):
    desktop = Desktop(tmp_path)
    yield desktop
    desktop.close()
