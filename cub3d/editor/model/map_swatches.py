"""The top view's swatches as the editor shows them: with the floors' images, and with fewer numbers."""

from collections.abc import Hashable

from cub3d.authoring.swatches import MIN_DETAIL, Swatches, thumbnail
from cub3d.images.pixels import Pixels
from cub3d.scene.loader import LoadResult
from cub3d.scene.model import Area
from cub3d.scene.tiles import FLOORS

MIN_WITH_CEILING = 40  # In a cell of fewer pixels, the ceiling's height would hide what stands there.


class MapSwatches(Swatches):
    """Swatches for one version of the map. Those that an edit has not changed are reused from `earlier`."""

    def __init__(self, result: LoadResult, earlier: "MapSwatches | None") -> None:
        super().__init__(result)
        self._earlier = earlier.painted if earlier else {}
        self.painted: dict[Hashable, Pixels] = {}

    def picture(self, code: int, area: Area, side: int) -> Pixels:
        has_top_layer = bool(self._layers and self._layers.top is not None)
        shade = self._ranks[area.z], self._ranks[0], len(self._ranks)
        key = self._tiles.get(code), self._tiles.get(area.code), area, side, shade, self._wall, has_top_layer
        known = self._earlier.get(key)
        self.painted[key] = picture = self._paint(code, area, side) if known is None else known
        return picture

    def _paint(self, code: int, area: Area, side: int) -> Pixels:
        if side < MIN_WITH_CEILING:
            area = area._replace(top=self.own_area(area.code).top + area.z - self.own_area(area.code).z)
        picture = super().picture(code, area, side)
        tile, under = self._tiles.get(code), self._tiles.get(area.code)
        if tile and tile.kind in FLOORS and under and under.area and under.area.floor and side >= MIN_DETAIL:
            # The image is mixed into the plain colour, so that the heights and the marks still show.
            is_plain = (picture[..., :3] == self.floor_colour(area.z)).all(axis=2)
            image = thumbnail(under.area.floor.frames, side)
            picture[is_plain, :3] = picture[is_plain, :3] // 2 + image[is_plain, :3] // 2
        return picture
