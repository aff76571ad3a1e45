import importlib
import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


def is_stale(source):
    """An installed module comes with the source that it was built from; one built in place has its date."""
    name = ".".join(source.relative_to(ROOT).with_suffix("").parts)
    built = Path(importlib.import_module(name).__file__).resolve()
    if built.parent == source.parent:
        return any(
            path.stat().st_mtime > built.stat().st_mtime
            for path in source.parent.glob(f"{source.stem}.p[yx][xd]")
        )
    sources = [source, *source.parent.glob("*.pxd")]
    return any(
        not (copy := built.with_name(path.name)).exists() or copy.read_bytes() != path.read_bytes()
        for path in sources
    )


def pytest_sessionstart():
    if stale := [source.name for source in (ROOT / "cub3d").rglob("*.pyx") if is_stale(source)]:
        pytest.exit(f"{', '.join(stale)} changed since the build: run `pip install .` again", returncode=1)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CUB3D_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"a skip fails under CUB3D_NO_SKIPS: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Each test works in an empty folder, and its subprocesses import the same cub3d."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")])))
    for name in "DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "NO_COLOR":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture
def pillow():
    return pytest.importorskip(
        "PIL.Image", reason="Pillow is the independent image codec: pip install '.[test]'"
    )
