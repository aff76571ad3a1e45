"""Compile the Cython modules. CUB3D_CHECKED=1 makes a build that checks every array index."""

import functools
import os
import runpy
import shutil
import subprocess
import sysconfig
from pathlib import Path

import setuptools
from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

# The pip of Ubuntu 22.04 can build with the system's setuptools 59, whatever pyproject.toml asks for. That
# version cannot read the project's name or dependencies, and would install a package called UNKNOWN.
if int(setuptools.__version__.partition(".")[0]) < 77:
    raise SystemExit(
        f"cub3d needs setuptools 77 or later to build, but this build is using {setuptools.__version__}.\n"
        "Use a virtual environment: python3 -m venv .venv && . .venv/bin/activate && pip install .\n"
        "Or upgrade the tools and try again: python3 -m pip install --upgrade pip setuptools"
    )

CHECKED = os.environ.get("CUB3D_CHECKED") == "1"
BUILD = Path("build", "checked" if CHECKED else "release")
WORKERS = min(os.cpu_count() or 1, 8)
# Memoryview support is compiled once, not into every module.
SHARED = Extension("cub3d._cyutility", [str(BUILD / "_cyutility.c")])
ASSETS = {f"cub3d.{folder}": folder for folder in ("maps", "sounds", "textures")}
# These packages must compute the same numbers on every processor. With fused multiply-add, which rounds
# differently, the same world would diverge between two processors within seconds.
EXACT = ("cub3d.sim.", "cub3d.envs.")
# These modules bake light, and no number in them may be infinite or NaN. A compiler that knows this can find
# the least of two floats in one instruction, which saves up to a quarter of their time.
FINITE = ("._baking", "._visibility")
# With more inlining, the compiler makes faster copies of these modules' loops for their simple cases.
INLINED = ("._core", "._flats", "._patches")
# On Arm, only these modules gain from the limit on unrolling that all have on x86-64.
BY_BLOCKS = ("._flats", "._panes", "._patches", "._walls")
FOR_X86_64 = sysconfig.get_platform().endswith(("x86_64", "amd64", "universal2"))
AVX2 = runpy.run_path("cub3d/avx2.py")


class BuildOptimised(build_ext):
    def build_extensions(self) -> None:
        self.parallel = WORKERS
        for extension in self.extensions:
            extension.extra_compile_args += self.flags_for(extension.name)
            extension.depends = [*extension.depends, "setup.py"]
        super().build_extensions()

    @functools.cached_property
    def is_clang(self) -> bool:
        """Whether the compiler is Clang, which may well be called cc or gcc."""
        version = subprocess.run([*self.compiler.compiler_so, "--version"], capture_output=True, check=False)
        return b"clang" in version.stdout

    def flags_for(self, module: str) -> list[str]:
        for_avx2 = AVX2["FOLDER"] in module.split(".")
        if self.compiler.compiler_type == "msvc":
            return ["/arch:AVX2"] if for_avx2 else []
        # Some Pythons build with -O2, where older compilers vectorise nothing.
        flags = ["-O1", "-g"] if CHECKED else ["-O3", "-g0"]
        flags += ["-fno-strict-aliasing"]  # The kernels read the same memory as pixels and as bytes.
        flags += ["-fno-trapping-math", "-fno-math-errno"]  # Nothing reads floating-point flags or errno.
        flags += ["-Wno-unused-command-line-argument"]  # Clang does not know GCC's parameters below.
        if module.endswith(INLINED) and not CHECKED:
            flags += ["--param=max-inline-insns-single=5000", "--param=large-function-growth=5000"]
            flags += ["--param=inline-unit-growth=500", "--param=large-stack-frame-growth=5000"]
        if module.endswith(FINITE):
            flags += ["-ffinite-math-only", "-fno-signed-zeros"]
        if FOR_X86_64 or module.startswith(EXACT):  # the two builds for x86-64 must draw the same bytes
            flags += ["-ffp-contract=off"]
        if FOR_X86_64 or module.endswith(BY_BLOCKS):
            # GCC would unroll each loop over a block of 16, and then vectorise across blocks, lane by lane.
            flags += ["--param=max-completely-peel-times=8"]
        if self.is_clang:  # It needs the same limit, and to be told to fill its vectors with small numbers.
            flags += ["-mllvm", "-unroll-full-max-count=8", "-mllvm", "-vectorizer-maximize-bandwidth"]
        if self.is_clang and not CHECKED and module.startswith(("cub3d.draw.", "cub3d._core")):
            # Clang would leave the kernels' inline functions as calls, and so keep their values in memory.
            flags += ["-mllvm", "-inlinehint-threshold=5000"]
        if for_avx2:  # on macOS one command may compile for Arm too
            flags += ["-Xarch_x86_64", "-mavx2"] if "-arch" in self.compiler.compiler_so else ["-mavx2"]
        if for_avx2 and self.compiler.compiler_type == "mingw32":  # where GCC misaligns the stack for AVX
            flags += ["-Wa,-muse-unaligned-vector-move"]
        return flags

    def copy_extensions_to_source(self) -> None:
        for extension in self.extensions:
            Path(*extension.name.split(".")).parent.mkdir(exist_ok=True)
        super().copy_extensions_to_source()


def avx2_build(kernel: Extension) -> Extension:
    """A kernel's AVX2 build. It compiles a copy of the C file, as objects are named after their sources."""
    package, _, name = kernel.name.rpartition(".")
    source = Path(kernel.sources[0])
    copy = source.parent / AVX2["FOLDER"] / source.name
    copy.parent.mkdir(exist_ok=True)
    shutil.copy2(source, copy)
    return Extension(f"{package}.{AVX2['FOLDER']}.{name}", [str(copy)])


def extensions() -> list[Extension]:
    BUILD.mkdir(parents=True, exist_ok=True)
    modules = cythonize(
        [Extension("*", ["cub3d/**/*.pyx"]), SHARED],
        build_dir=str(BUILD),
        nthreads=WORKERS,
        shared_utility_qualified_name=SHARED.name,
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    )
    kernels = [module for module in modules if FOR_X86_64 and module.name in AVX2["KERNELS"]]
    return [*modules, *map(avx2_build, kernels)]


if __name__ == "__main__":  # Cython's workers may import this file
    setup(
        packages=[*find_packages(include=["cub3d", "cub3d.*"]), *ASSETS],
        package_dir={"cub3d": "cub3d", **ASSETS},
        cmdclass={"build_ext": BuildOptimised},
        options={"build": {"build_base": str(BUILD)}},
        ext_modules=extensions(),
    )
