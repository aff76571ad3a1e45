"""Make each secret that has no image look like the walls beside it."""

import numpy as np

from cub3d._parse import FIRST_WIDE
from cub3d.scene.grid import Grid
from cub3d.scene.model import Tile
from cub3d.scene.tiles import Kind


def disguise_secrets(grid: Grid, tiles: dict[int, Tile]) -> None:
    """Give those cells of the grid new codes, and add a tile for each new code to `tiles`.

    The renderer picks an image by a cell's code, and one glyph may stand in walls of several kinds. So each
    pair of a secret's glyph and a wall gets a spare code, counting down from 255. Such a secret keeps
    the look of `1` if it has no wall beside it, or if the codes run out.
    """
    secrets = [code for code, tile in tiles.items() if tile.kind is Kind.SECRET and not tile.image]
    if not secrets:
        return
    spare_codes = [code for code in range(FIRST_WIDE, 256) if code not in tiles]
    # Of two walls beside a secret, the one that the map uses more is the less conspicuous. 0 is for no wall.
    walls = [0, *sorted(grid.codes({Kind.WALL}), key=grid.counts.__getitem__)]
    rank_of_code = np.zeros(256, np.uint8)
    rank_of_code[walls] = range(len(walls))
    flat, width = grid.cells.reshape(-1), grid.cells.shape[1]
    for secret in secrets:
        cells = np.flatnonzero(flat == secret)
        ranks = np.maximum.reduce([rank_of_code[flat[cells + step]] for step in (-width, -1, 1, width)])
        for rank in np.unique(ranks[ranks > 0]).tolist():
            if (image := tiles[walls[rank]].image) and spare_codes:
                code = spare_codes.pop()
                tiles[code] = tiles[secret]._replace(image=image, is_disguise=True)
                grid.recode(cells[ranks == rank], secret, code)
                for owner, tile in tiles.items():
                    if secret in tile.targets:
                        tiles[owner] = tile._replace(targets=(*tile.targets, code))
