"""Turn pictures into textures, and cache them for all the scenes and threads that draw them.

A picture is packed once for each use, such as a wall or a sprite. Its textures are freed along with it.
"""

from collections.abc import Callable, Iterable
from weakref import WeakKeyDictionary

from cub3d.draw import mips
from cub3d.draw._shrink import halve
from cub3d.draw._textures import TextureOwner, copy_together, pack_flats, pack_sprite, pack_wall
from cub3d.images.pictures import Art, Picture
from cub3d.images.pixels import Frames, swap_red_and_blue
from cub3d.sharing import kept_with_first_argument

# If a scene's pictures have more texels than this, the largest are halved. Each takes about 11 bytes.
MAX_TEXELS = 80_000_000
# The kernels find a texel by a 32-bit index, so a scene's textures must lie within this many bytes.
MAX_ADDRESS_RANGE = 16 << 30
MAX_TOP_SIDE = 256  # in texels

Packing = Callable[..., TextureOwner]  # one of the `as_` functions below


def as_wall(frames: Frames) -> TextureOwner:
    return pack_wall(mips.wall_mips(frames))


def as_grate(frames: Frames) -> TextureOwner:
    return pack_wall(mips.grate_mips(frames))


def as_glass(frames: Frames) -> TextureOwner:
    return pack_wall(mips.glass_mips(frames))


def as_sprite(frames: Frames) -> TextureOwner:
    return pack_sprite(mips.sprite_mips(frames))


def as_flats(ceiling: Frames, floor: Frames | None = None) -> TextureOwner:
    """Pack a ceiling and a floor as one texture. A single image serves as both."""
    return pack_flats(mips.flat_mips(ceiling, ceiling if floor is None else floor))


def as_top(frames: Frames) -> TextureOwner:
    """Pack a wall's image for its top. That is rarely seen, so a large image is shrunk to save memory."""
    sizes = mips.halvings(mips.opaque(frames), mips.Y_AXIS, mips.X_AXIS)
    return as_flats(next(mip for mip in sizes if max(mip.shape[1:3]) <= MAX_TOP_SIDE))


@kept_with_first_argument
def cached_textures(picture: Picture) -> WeakKeyDictionary[Picture, dict[object, TextureOwner]]:
    """Return a picture's textures, by the picture that it is paired with (or itself) and then by use."""
    return WeakKeyDictionary()


@kept_with_first_argument
def least_alpha(picture: Picture) -> int:
    return int(picture.pixels[..., 3].min())


def has_holes(picture: Picture) -> bool:
    return least_alpha(picture) < mips.ALPHA_CUTOFF


@kept_with_first_argument
def opaque_width_of(picture: Picture, frame_count: int) -> float:
    """Return the width of what a sprite's first frame shows, as a fraction of the frame's longer side."""
    solid = picture.pixels[:, : picture.pixels.shape[1] // frame_count, 3] >= mips.ALPHA_CUTOFF
    return float(solid.any(axis=0).sum() / max(solid.shape))


class Packer:
    """Provides the textures of one scene. Hold the lock `sharing.BUILDING` while you use it."""

    def __init__(self, art: Iterable[Art], blue_first: bool) -> None:
        self._blue_first = blue_first
        # Each cached texture that the scene uses maps to itself, or to its copy if they were copied together.
        self._used: dict[TextureOwner, TextureOwner] = {}
        # How many times each picture is halved to keep the scene within MAX_TEXELS.
        self._halvings = dict.fromkeys((each.picture for each in art), 0)
        while sum(map(self._texel_count, self._halvings)) > MAX_TEXELS:
            self._halvings[max(self._halvings, key=self._texel_count)] += 1

    def can_pair(self, ceiling: Art, floor: Art) -> bool:
        """Return whether the two can share a texture: they are the same size, or one is a single colour."""
        shapes = [(art.frames.shape, self._halvings[art.picture]) for art in (ceiling, floor)]
        return shapes[0] == shapes[1] or 4 in (ceiling.picture.pixels.size, floor.picture.pixels.size)

    def pack(self, packing: Packing, *art: Art) -> TextureOwner:
        """Return the texture that `packing` makes of one image or two, from the cache if it is there."""
        cache = cached_textures(art[0].picture).setdefault(art[-1].picture, {})
        use = packing, self._blue_first, *((each.frame_count, self._halvings[each.picture]) for each in art)
        if use not in cache:
            cache[use] = packing(*map(self._frames, art))
        return self._used.setdefault(cache[use], cache[use])

    @property
    def lowest_address(self) -> int:
        """The lowest address of any texture that `pack` has returned."""
        return min(texture.address for texture in self._used.values())

    def copy_together_if_scattered(self) -> bool:
        """If the textures lie too far apart in memory, copy them into one block and return True.

        `pack` returns the copies from then on.
        """
        end = max(texture.address + texture.size for texture in self._used.values())
        if end - self.lowest_address <= MAX_ADDRESS_RANGE:
            return False
        self._used = copy_together(self._used)
        return True

    def _texel_count(self, picture: Picture) -> int:
        return picture.pixels.size // 4 >> 2 * self._halvings[picture]

    def _frames(self, art: Art) -> Frames:
        frames = art.frames
        for _ in range(self._halvings[art.picture]):
            frames = halve(halve(frames, mips.Y_AXIS), mips.X_AXIS)
        return swap_red_and_blue(frames) if self._blue_first else frames
