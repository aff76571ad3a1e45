"""Walk for a second, then save the view as frame.png."""

import cub3d
from cub3d.assets import MAPS

world = cub3d.World(cub3d.load(MAPS / "courtyard.cub"))
for _ in range(60):
    world.step(cub3d.Command(forward=1))

frame = cub3d.Renderer(1280, 720).render(world)
cub3d.save_png("frame.png", frame)
print("saved frame.png from", world.pose)
