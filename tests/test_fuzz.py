"""Mutated input gives a result or a SceneError, and nothing else. CUB3D_FUZZ_SECONDS makes a run long."""

import os
import random
import time

from support import HEADER, ROOM, XPM, write

import cub3d
from cub3d.assets import MAPS, TEXTURES
from cub3d.scene.writer import dumps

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


HALL = """TITLE A hall
# and a note
SKY sky_dusk.xpm
AMBIENT 40,40,70
TILE a floor z=0.25 top=3 side="tex2.xpm" ceiling=tex1.xpm tex3.xpm
TILE b floor z=-9 top=0.5 light=9,200,9,2.5
TILE G obstacle light=255,160,60,5 size=0.6 clear=0,0,0 frames=2 tex1.xpm
TILE R rusher patrol=west
TILE K red-key z=1
TILE # grate
TILE % glass

1111111111
1Eab#G%0K1
10b*a020R1
1111111111
"""


def mutants(originals, count):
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


def test_scenes():
    originals = [f"{HEADER}\n{ROOM}".encode(), f"{HEADER}TILE é decor\n\t1D11\r\n\t1Né1\r\n\t1111".encode()]
    originals += [f"{HEADER}{HALL}".encode()]
    originals += [(MAPS / name).read_bytes() for name in ("gallery.cub", "level4_reactor.cub")]
    loaded, renderer = 0, cub3d.Renderer(32, 21)
    for data in mutants(originals * 2 + originals[:3] * 12, 2000):
        try:
            world = cub3d.World(cub3d.load(write("mutant.cub", data)))
        except cub3d.SceneError as error:
            assert is_safe_to_print(error), data  # noqa: PT017
        else:
            loaded += 1
            world.step(cub3d.Command(1, 1, 9, use=True, fire=True))
            assert (renderer.render(world)[..., 3] == 255).all(), data
            text = dumps(world.scene)
            assert dumps(cub3d.loads(text)) == text, data
    assert loaded > 20


def test_xpms():
    originals = [XPM.encode(), (TEXTURES / "hud" / "icon_ammo.xpm").read_bytes()]
    originals += [b'"3 1 3 3", "aaa c #123", "aab s x c light blue", "ccc\tm None", /* c */ "aaacccaab"']
    originals += [
        b'"1 2 2 2", "/* c #111122223333", "// g4 gray9", "/*", "//"',
        b'"1 1 1 8", "12345678 c red", "12345678"',
    ]
    loaded = 0
    for data in mutants(originals, 4000):
        try:
            pixels = cub3d.load_texture(write("mutant.xpm", data))
        except cub3d.SceneError as error:
            assert is_safe_to_print(error), data  # noqa: PT017
        else:
            loaded += 1
            assert set(pixels[..., 3].ravel()) <= {0, 255}, data
    assert loaded > 100
