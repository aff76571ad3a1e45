"""Mutated input gives a result or a SceneError, and nothing else. CUB3D_FUZZ_SECONDS makes a run long."""

from pathlib import Path

import cub3d
from cub3d.assets import MAPS, TEXTURES
from cub3d.scene.writer import dumps
from tests.support.fuzzing import is_safe_to_print, mutants
from tests.support.scenes import HEADER, ROOM, XPM, write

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


def write_anew(name, data):
    """Some file systems flush to disk when a file is overwritten, which takes longer than loading it."""
    Path(name).unlink(missing_ok=True)
    return write(name, data)


def test_scenes():
    originals = [f"{HEADER}\n{ROOM}".encode(), f"{HEADER}TILE é decor\n\t1D11\r\n\t1Né1\r\n\t1111".encode()]
    originals += [f"{HEADER}{HALL}".encode()]
    originals += [(MAPS / name).read_bytes() for name in ("gallery.cub", "level5_core.cub")]
    _kept = [cub3d.loads(data.decode()) for data in originals[3:]]  # Their images are then decoded once.
    loaded, renderer = 0, cub3d.Renderer(32, 21)
    for data in mutants(originals * 2 + originals[:3] * 12, 2000):
        try:
            world = cub3d.World(cub3d.load(write_anew("mutant.cub", data)))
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
            pixels = cub3d.load_texture(write_anew("mutant.xpm", data))
        except cub3d.SceneError as error:
            assert is_safe_to_print(error), data  # noqa: PT017
        else:
            loaded += 1
            assert set(pixels[..., 3].ravel()) <= {0, 255}, data
    assert loaded > 100
