"""A game of one's own on Window hooks: find the three treasures, with the arrow keys."""

import time

import cub3d

SCENE = """
NO greystone.xpm
SO greystone.xpm
WE purplestone.xpm
EA eagle.xpm
F floor_cobble.xpm
C 40,44,70

111111111
1E0/00/01
101110101
1000/0001
111111111
"""

world = cub3d.World(cub3d.loads(SCENE))
renderer = cub3d.Renderer(960, 540)
window = cub3d.Window(960, 540, "treasure hunt")
held: set[str] = set()
start = time.monotonic()


def each_frame() -> None:
    command = cub3d.Command(
        forward=("up" in held) - ("down" in held), turn=("right" in held) - ("left" in held)
    )
    while world.ticks < (time.monotonic() - start) * 60:
        world.step(command)
    window.put_image(renderer.render(world))
    if world.stats.treasure == 3:
        window.close()


window.hook(cub3d.Event.KEY_PRESS, lambda key: window.close() if key == "escape" else held.add(key))
window.hook(cub3d.Event.KEY_RELEASE, held.discard)
window.loop_hook(each_frame)
window.loop()
print(f"score {world.stats.score} in {world.ticks / 60:.1f} s")
