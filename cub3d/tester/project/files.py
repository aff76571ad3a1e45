"""Copy a project as a fresh clone would have it, and tell the student's files from the graphics library's."""

import os
import re
import shutil
import stat
from collections.abc import Iterator
from pathlib import Path

from cub3d.text import quoted

MAKEFILES = ("GNUmakefile", "makefile", "Makefile")  # This is the order in which make looks for them.
MAX_BYTES, MAX_FILES = 2 << 30, 100_000
LIBRARY_FOLDER = re.compile(r"minilibx.*|mlx42", re.IGNORECASE)
# Whatever its name, a folder that holds both files of a pair is a version of MiniLibX, or MLX42.
LIBRARY_FILES = (
    ("mlx.h", "mlx_new_window.c"),
    ("mlx.h", "mlx_new_window.m"),
    ("mlx.h", "mlx_init.swift"),
    ("include/MLX42/MLX42.h", "src/mlx_init.c"),
)
LIBRARY_HEADERS = ("mlx.h", "mlx_int.h", "MLX42.h", "MLX42_Int.h")  # Students often copy these elsewhere.


def find_makefile(folder: Path) -> Path | None:
    return next((folder / name for name in MAKEFILES if (folder / name).is_file()), None)


def is_library(folder: Path) -> bool:
    has_files = any(all((folder / name).exists() for name in pair) for pair in LIBRARY_FILES)
    return has_files or bool(LIBRARY_FOLDER.fullmatch(folder.name))


def own_files(root: Path) -> Iterator[Path]:
    """Yield the files below `root`, except those that are hidden, the graphics library's or CMake's."""
    for parent, folders, names in os.walk(root):
        folders[:] = sorted(
            name
            for name in folders
            if name[0] != "." and name != "CMakeFiles" and not is_library(Path(parent, name))
        )
        paths = (
            Path(parent, name) for name in sorted(names) if name[0] != "." and name not in LIBRARY_HEADERS
        )
        yield from (path for path in paths if path.is_file())


def is_program(path: Path) -> bool:
    if not os.access(path, os.X_OK) or path.suffix in (".o", ".so") or ".so." in path.name:
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def is_build_product(path: Path) -> bool:
    """Whether make should produce this file. If it were copied, it could hide a broken Makefile."""
    if path.suffix == ".a":
        return "mlx" not in path.name and find_makefile(path.parent) is not None
    return path.suffix in (".o", ".d") or (path.name.lower().startswith("cub") and is_program(path))


class ProjectCopier:
    """Copies a project so that nothing in the copy leads back to the original."""

    def __init__(self, original: Path, makefile_text: str) -> None:
        self.original, self.makefile_text = original, makefile_text
        self.bytes = self.files = 0

    def copy_to(self, destination: Path) -> None:
        """Copy the project, and beside it whatever its Makefile names with `../`, such as a shared libft."""
        self.copy(self.original, destination, ())
        for name in set(re.findall(r"\.\./(\w[\w.-]*)", self.makefile_text)) - {destination.name}:
            self.copy(self.original.parent / name, destination.parent / name, ())

    def copy(self, source: Path, destination: Path, ancestors: tuple[Path, ...]) -> None:
        """Copy a file or a folder. `ancestors` are the real paths of the folders that are being copied."""
        real = Path(os.path.realpath(source))
        if source.is_symlink() and ancestors and real.is_relative_to(ancestors[0]):
            destination.symlink_to(os.path.relpath(real, ancestors[-1]))
        elif not os.access(real, os.R_OK) or any(folder.is_relative_to(real) for folder in ancestors):
            return  # It is missing or locked, or it is a link that would make the copy endless.
        elif real.is_dir():
            self.copy_folder(real, destination, ancestors)
        elif real.is_file() and not is_build_product(real):
            self.count(real.stat().st_size)
            # The copy gets the present time, as a time in the future would make it relink.
            shutil.copyfile(real, destination)
            destination.chmod(stat.S_IMODE(real.stat().st_mode) | stat.S_IRUSR | stat.S_IWUSR)

    def copy_folder(self, folder: Path, destination: Path, ancestors: tuple[Path, ...]) -> None:
        entries = list(folder.iterdir())
        if ancestors and (folder / "CMakeCache.txt").exists():
            # CMake's build folder holds the original's path, so building in a copy would change the original.
            if "cmake" in self.makefile_text.lower():
                return
            entries = [entry for entry in entries if entry.suffix == ".a"]
        self.count(0)
        destination.mkdir()
        # Links are recreated only within one tree, so a folder that a link led to starts a tree of its own.
        is_below = bool(ancestors) and folder.parent == ancestors[-1]
        for entry in entries:
            # Where `.git` is a file, it points at the original's repository.
            if ancestors or entry.name != ".git" or entry.is_dir():
                self.copy(entry, destination / entry.name, (*ancestors, folder) if is_below else (folder,))

    def count(self, size: int) -> None:
        self.bytes, self.files = self.bytes + size, self.files + 1
        if self.bytes > MAX_BYTES or self.files > MAX_FILES:
            raise OSError(
                f"The folder {quoted(self.original)} has over {MAX_BYTES >> 30} GiB or {MAX_FILES:,} files, "
                "which is too much to copy. Run make, and give the program instead."
            )
