"""Pack each picture once for each use, for all the scenes and threads that draw it."""

from collections.abc import Callable, Iterable
from weakref import WeakKeyDictionary

from cub3d.draw import mips
from cub3d.draw._shrink import halve
from cub3d.draw._textures import TextureOwner, pack_flats, pack_sprite, pack_wall, side_by_side
from cub3d.images.pictures import Art, Picture
from cub3d.images.pixels import Frames, swap_red_and_blue
from cub3d.sharing import kept_with_first_argument

MAX_TEXELS = 80_000_000  # that a scene is drawn from; packed, each takes about 11 bytes
REACH = 16 << 30  # bytes that an index of 32 bits spans, from the first of a scene's images

Pack = Callable[..., TextureOwner]  # of as many arrays of frames as it has images


def as_wall(frames: Frames) -> TextureOwner:
    return pack_wall(mips.wall_mips(frames))


def as_grate(frames: Frames) -> TextureOwner:
    return pack_wall(mips.grate_mips(frames))


def as_glass(frames: Frames) -> TextureOwner:
    return pack_wall(mips.glass_mips(frames))


def as_sprite(frames: Frames) -> TextureOwner:
    return pack_sprite(mips.sprite_mips(frames))


def as_flats(upper: Frames, lower: Frames | None = None) -> TextureOwner:
    return pack_flats(mips.flat_mips(upper, upper if lower is None else lower))


@kept_with_first_argument
def packs_with(picture: Picture) -> WeakKeyDictionary[Picture, dict[object, TextureOwner]]:
    """By the other picture of a pair, or by this one again."""
    return WeakKeyDictionary()


@kept_with_first_argument
def has_holes(picture: Picture) -> bool:
    return bool(picture.pixels[..., 3].min() < mips.HALF)


@kept_with_first_argument
def girth_of(picture: Picture, frame_count: int) -> float:
    """The width of what a sprite's first frame shows, as a part of its longer side."""
    solid = picture.pixels[:, : picture.pixels.shape[1] // frame_count, 3] >= mips.HALF
    return float(solid.any(axis=0).sum() / max(solid.shape))


class Packer:
    """Packs the art of one scene. Call it with `sharing.BUILDING` held."""

    def __init__(self, art: Iterable[Art], blue_first: bool) -> None:
        self._blue_first = blue_first
        self._used: dict[TextureOwner, TextureOwner] = {}  # each with what stands in for it
        self._halvings = dict.fromkeys((each.picture for each in art), 0)
        while sum(map(self._texels, self._halvings)) > MAX_TEXELS:
            self._halvings[max(self._halvings, key=self._texels)] += 1

    def can_pair(self, upper: Art, lower: Art) -> bool:
        shapes = [(art.frames.shape, self._halvings[art.picture]) for art in (upper, lower)]
        return shapes[0] == shapes[1] or 4 in (upper.picture.pixels.size, lower.picture.pixels.size)

    def pack(self, pack: Pack, *art: Art) -> TextureOwner:
        known = packs_with(art[0].picture).setdefault(art[-1].picture, {})
        use = pack, self._blue_first, *((each.frame_count, self._halvings[each.picture]) for each in art)
        if use not in known:
            known[use] = pack(*map(self._frames, art))
        return self._used.setdefault(known[use], known[use])

    @property
    def origin(self) -> int:
        """The lowest address of what has been packed."""
        return min(packed.address for packed in self._used.values())

    def bring_within_reach(self) -> bool:
        """Where the system has put them too far apart, hand out copies from now on, and return True."""
        if max(packed.address + packed.size for packed in self._used.values()) - self.origin <= REACH:
            return False
        self._used = side_by_side(self._used)
        return True

    def _texels(self, picture: Picture) -> int:
        return picture.pixels.size // 4 >> 2 * self._halvings[picture]

    def _frames(self, art: Art) -> Frames:
        frames = art.frames
        for _ in range(self._halvings[art.picture]):
            frames = halve(halve(frames, mips.DOWN), mips.ACROSS)
        return swap_red_and_blue(frames) if self._blue_first else frames
