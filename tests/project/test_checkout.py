"""A checkout borrows compiled modules, and only those, from the installation."""

import importlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cub3d.checkout import PACKAGE

CHECK_ALL = "from cub3d.checkout import *; [check_fresh(module) for module in PACKAGE.rglob('*.pyx')]"
SHARED = Path("cub3d/sim/_dda.pxd")  # it has no .pyx, and modules of other folders bring it in


@pytest.fixture
def trees(monkeypatch):
    """The working directory is a checkout, and `site` holds its installation."""
    pytest.importorskip("gymnasium", reason="it imports every compiled module: pip install '.[gym]'")
    for copy in "cub3d", "site/cub3d":
        shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("*.so", "*.pyd", "__pycache__"))
    Path("setup.py").touch()
    sources = [source.relative_to(PACKAGE) for source in PACKAGE.rglob("*.pyx")]
    for source in [*sources, Path("_cyutility.c")]:
        binary = importlib.import_module(".".join(["cub3d", *source.with_suffix("").parts])).__file__
        shutil.copy(binary, Path("site/cub3d", source.parent))
    monkeypatch.setenv("PYTHONPATH", str(Path("site").absolute()))


def last_line(*arguments):
    result = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    return (result.stderr or result.stdout or "\n").splitlines()[-1]


def test_only_compiled_modules_are_borrowed(trees):
    script = "import cub3d.images.xpm as a, cub3d.images._xpm as b; print('site' in a.__file__, b.__file__)"
    assert last_line("-c", script).startswith(f"False {Path('site/cub3d/images/_xpm').absolute()}")
    for deleted in "images/png.py", "images/_xpm.pyx":
        Path("cub3d", deleted).unlink()
        name = f"cub3d.{deleted.partition('.')[0].replace('/', '.')}"
        assert last_line("-c", f"import {name}") == f"ModuleNotFoundError: No module named '{name}'"


def test_a_module_built_from_other_sources_is_not_borrowed(trees):
    assert last_line("-c", CHECK_ALL) == ""
    SHARED.write_bytes(SHARED.read_bytes() + b"# changed\n")
    line = last_line("-m", "cub3d", "render", "compass", "-o", "view.png")
    assert line == "_dda.pxd changed since the build: run `pip install .` in the repository's root"


def test_a_shared_source_makes_stale_only_the_modules_in_place_that_use_it(trees):
    shutil.copytree("site/cub3d", "cub3d", dirs_exist_ok=True)
    assert last_line("-c", CHECK_ALL) == ""
    os.utime(SHARED, (1 << 32, 1 << 32))
    assert "_dda.pxd changed since the build" in last_line("-c", CHECK_ALL)
    assert last_line("-c", CHECK_ALL.replace("*.pyx", "_xpm.pyx")) == ""


def test_a_stale_binary_in_place_does_not_run(trees):
    """An editable install builds in place."""
    shutil.copytree("site/cub3d", "cub3d", dirs_exist_ok=True)
    assert last_line("-c", "import cub3d._parse") == ""
    os.utime("cub3d/_parse.pyx", (1 << 32, 1 << 32))
    line = last_line("-m", "cub3d", "check", "a.cub")
    assert line.startswith("_parse.pyx changed since the build: run `python setup.py build_ext --inplace`")


def test_the_dates_of_an_installed_package_s_files_do_not_matter(trees):
    """pip unpacks a wheel's files in any order."""
    os.utime("site/cub3d/_parse.pyx", (1 << 32, 1 << 32))
    shutil.rmtree("cub3d")
    assert last_line("-c", "import cub3d._parse") == ""


@pytest.mark.parametrize("home", ["site/cub3d", "cub3d"], ids=["borrowed", "in place"])
def test_a_second_build_is_taken_from_beside_the_first_if_the_processor_can_run_it(trees, monkeypatch, home):
    if home == "cub3d":
        shutil.copytree("site/cub3d", home, dirs_exist_ok=True)
    [first] = [
        path for path in Path(home, "draw").glob("_mirrored_walls.*") if path.suffix in (".so", ".pyd")
    ]
    (first.parent / "avx2").mkdir(exist_ok=True)
    second = shutil.copy(first, first.parent / "avx2")

    def imported(has_avx2, no_avx2):
        monkeypatch.setenv("CUB3D_NO_AVX2", no_avx2)
        pretend = f"import cub3d._processor as p; p.has_avx2 = lambda: {has_avx2}"
        use = "import sys, cub3d._core; print(sys.modules['cub3d.draw._mirrored_walls'].__file__)"
        return Path(last_line("-c", f"{pretend}; {use}"))

    assert imported(True, "").samefile(second)
    assert imported(True, "1").samefile(first)
    assert imported(False, "").samefile(first)


def test_with_nothing_built_it_says_what_to_run(trees):
    for binary in Path("site/cub3d").glob("_parse.*"):
        if binary.suffix in (".so", ".pyd"):
            binary.unlink()
    line = last_line("-m", "cub3d", "check", "a.cub")
    assert line == "cub3d._parse is not built yet: run `pip install .` in the repository's root"
