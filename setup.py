"""Compile the Cython modules. CUB3D_CHECKED=1 makes a build that checks every array index."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

CHECKED = os.environ.get("CUB3D_CHECKED") == "1"
BUILD = Path("build", "checked" if CHECKED else "release")
# Memoryview support is compiled once, not into every module.
SHARED = Extension("cub3d._cyutility", [str(BUILD / "_cyutility.c")])
ASSETS = {f"cub3d.{folder}": folder for folder in ("maps", "sounds", "textures")}
# With fused multiply-add, worlds on two processors would part within seconds.
EXACT = ("cub3d.sim.", "cub3d.envs.")


class BuildOptimised(build_ext):
    def build_extensions(self) -> None:
        self.parallel = os.cpu_count()
        if self.compiler.compiler_type != "msvc":
            for extension in self.extensions:
                # Some Pythons build with -O2, where older compilers vectorise nothing.
                extension.extra_compile_args += ["-O1", "-g"] if CHECKED else ["-O3", "-g0"]
                extension.extra_compile_args += ["-fno-strict-aliasing"]  # pixels are read as channels too
                extension.extra_compile_args += ["-fno-trapping-math", "-fno-math-errno"]  # which no one reads
                if extension.name.startswith(EXACT):
                    extension.extra_compile_args += ["-ffp-contract=off"]
        super().build_extensions()


BUILD.mkdir(parents=True, exist_ok=True)
setup(
    packages=[*find_packages(include=["cub3d", "cub3d.*"]), *ASSETS],
    package_dir={"cub3d": "cub3d", **ASSETS},
    cmdclass={"build_ext": BuildOptimised},
    options={"build": {"build_base": str(BUILD)}},
    ext_modules=cythonize(
        [Extension("*", ["cub3d/**/*.pyx"]), SHARED],
        build_dir=str(BUILD),
        shared_utility_qualified_name=SHARED.name,
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    ),
)
