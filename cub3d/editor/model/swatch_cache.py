"""Keep the top view's swatches from one version of the map to the next, as an edit changes few of them."""

from collections.abc import Hashable

from cub3d.authoring.swatches import Swatches
from cub3d.images.pixels import Pixels
from cub3d.scene.loader import LoadResult
from cub3d.scene.model import Area


class CachedSwatches(Swatches):
    """Takes over the pictures of `earlier` that would come out the same."""

    def __init__(self, result: LoadResult, earlier: "CachedSwatches | None") -> None:
        super().__init__(result)
        self._earlier = earlier.painted if earlier else {}
        self.painted: dict[Hashable, Pixels] = {}

    def picture(self, code: int, area: Area, side: int) -> Pixels:
        has_top_layer = bool(self._layers and self._layers.top is not None)
        shade = self._ranks[area.z], self._ranks[0], len(self._ranks)
        key = self._tiles.get(code), self._tiles.get(area.code), area, side, shade, self._wall, has_top_layer
        known = self._earlier.get(key)
        self.painted[key] = picture = super().picture(code, area, side) if known is None else known
        return picture
