"""Seeded mutations of a file, for the fuzz tests. CUB3D_FUZZ_SECONDS makes a run long."""

import os
import random
import time

SECONDS = float(os.environ.get("CUB3D_FUZZ_SECONDS", 0))


PIECES = [
    *(bytes([byte]) for byte in b'\n\r\t\0\xff\x7f 01N"/*#,.-cDX'),
    *(
        word.encode()
        for word in [
            "\n\n",
            "é",
            "🌲",
            "/*",
            "*/",
            "//",
            "None",
            "8192",
            "65536",
            "9" * 25,
            " g4 ",
            "0 " * 40,
        ]
    ),
    *(
        line.encode()
        for line in [
            "\nTILE é door\n",
            "\nFOG 1,2,3 .001\n",
            "\nSKY tex1.xpm\n",
            "\nTILE a heavy\n",
            "\nF eagle.xpm\n",
            "\nAMBIENT 9,9,9\n",
            "\nTITLE \x1b x\n",
            "\nMUSIC music_core.ogg\n",
            "\nR 1 1\nS tex1.xpm\n",
            "\n# ",
            "\n\nLAYER z\n",
            "\n\nLAYER things\n",
            "\nPAR 9\n",
            "\nTILE 2 teleport target=D\n",
            " target=D* ",
            " drop=@ ",
            " to=1 ",
            " z=-64 ",
            " top=1e-40 ",
            " light=1,2,3,100 ",
            " size=16 ",
            " ceiling=sky ",
            " frames=2 ",
            "=",
        ]
    ),
]


def mutants(originals, count):
    """Yield at least `count` copies of the originals, each with a few spans deleted or replaced."""
    rng, deadline = random.Random(int(SECONDS)), time.monotonic() + SECONDS
    while count > 0 or time.monotonic() < deadline:
        count -= 1
        data = bytearray(rng.choice(originals))
        for _ in range(rng.choice([1, 1, 2, 3, 9])):
            at, span = (
                rng.randrange(min(len(data), rng.choice([80, 10**6])) + 1),
                rng.choice([0, 1, 1, 1, 5, 60, 10**6]),
            )
            other = rng.randrange(len(data) + 1)
            data[at : at + span] = rng.choice(
                [b"", rng.choice(PIECES), rng.choice(PIECES), rng.randbytes(1), data[other : other + 50]]
            )
        yield bytes(data)


def is_safe_to_print(error):
    return all(c.isprintable() or c == "\n" for c in str(error))
