"""What the user sees when the tools that build or run cub3d are unusual."""

import subprocess
import sys
from pathlib import Path

from tests.support.scenes import write

ROOT = Path(__file__).parents[2]


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=60)


def test_an_old_setuptools_stops_the_build_with_advice():
    """The modules that setup.py imports are faked in the working directory."""
    write("setuptools/__init__.py", "__version__ = '59.6.0'\nExtension = find_packages = setup = None")
    write("setuptools/command/build_ext.py", "build_ext = object")
    write("Cython/__init__.py", "")
    write("Cython/Build.py", "cythonize = None")
    done = python("-c", f"import runpy; runpy.run_path({str(ROOT / 'setup.py')!r})")
    assert done.returncode == 1
    assert "setuptools 77 or later" in done.stderr
    assert "python3 -m venv" in done.stderr


def test_a_warning_from_python_does_not_come_before_the_word_error():
    """A free-threaded Python warns in this way as it imports the first compiled module."""
    script = """
import sys, warnings
def warn(event, arguments):
    if event == "import" and arguments[0] == "cub3d._parse":
        warnings.warn("The global interpreter lock (GIL) has been enabled", RuntimeWarning)
sys.addaudithook(warn)
from cub3d.cli import main
sys.exit(main(["check", "missing.cub"]))
"""
    assert python("-c", script).stderr.startswith("Error\n")
    assert "global interpreter lock" in python("-W", "default", "-c", script).stderr
