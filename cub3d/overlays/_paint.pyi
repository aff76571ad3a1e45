from cub3d.images.pixels import Pixels

def blit(
    frame: Pixels, image: Pixels, left: int, top: int, across: int, down: int, blue_first: bool
) -> None: ...
