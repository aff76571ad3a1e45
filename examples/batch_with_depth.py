"""Look all round from the spawn, and save colour, depth and labels as views.npz."""

import numpy as np

import cub3d
from cub3d.assets import MAPS

world = cub3d.World(cub3d.load(MAPS / "courtyard.cub"))
renderer = cub3d.Renderer(160, 120)
poses = [world.pose._replace(angle=angle) for angle in np.linspace(0, 2 * np.pi, 64, endpoint=False)]

frames = renderer.render_batch(world, poses)
depths, labels = [], []
for pose in poses:
    world.pose = pose
    depths.append(renderer.depth(world))
    labels.append(renderer.labels(world))

np.savez("views.npz", frames=frames, depths=depths, labels=labels)
walls = np.array(depths)[np.array(labels) == cub3d.Label.WALL]
print(f"{len(frames)} views; the walls are {walls.min():.1f} to {walls.max():.1f} cells away")
