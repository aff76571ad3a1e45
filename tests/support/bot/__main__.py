"""Let the bot play a level on each difficulty and with each cheap tactic, and print how it went."""

import argparse
from pathlib import Path

import cub3d
from cub3d.scene.proof import prove
from cub3d.sim.world import DIFFICULTIES
from tests.support.bot.player import Bot
from tests.support.bot.runs import CAMPAIGN, attempt, start
from tests.support.bot.tactics import CHEAP_TACTICS

RETRY = {"health": 50, "ammo": 12, "armor": 0}  # the least with which the game restarts a level


class TracedBot(Bot):
    """It prints its place and its stats whenever its goal changes."""

    shown = None

    def act(self, enemies):
        if self.goal and self.goal is not self.shown:
            self.shown, stats, (x, y) = self.goal, self.world.stats, self.cell
            print(
                f"  {self.world.ticks / 60:4.0f} s, row {y + 1}, column {x + 1}, health {stats.health},"
                f" ammo {stats.ammo}: makes for {self.goal}"
            )
        return super().act(enemies)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.support.bot", description=__doc__)
    parser.add_argument("map", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", help="play only the runs whose names contain this, such as 'hard'")
    parser.add_argument("--trace", action="store_true", help="print each goal of the careful bot")
    arguments = parser.parse_args()
    scene = cub3d.load(arguments.map)
    proof, brought = prove(scene), CAMPAIGN.get(arguments.map.stem, {})
    print(proof.summary)
    careful = TracedBot if arguments.trace else Bot
    runs = [(difficulty, careful, difficulty, brought) for difficulty in DIFFICULTIES]
    runs += [(f"fresh on {difficulty}", careful, difficulty, {}) for difficulty in DIFFICULTIES]
    runs.append(("retry", careful, "normal", brought | RETRY))
    runs += [(name, tactic, "normal", brought) for name, tactic in CHEAP_TACTICS.items()]
    for name, tactic, difficulty, stats in runs:
        if (arguments.only or "") in name:
            world = start(scene, stats, arguments.seed, difficulty)
            result = attempt(tactic(world, proof))
            ending = f"health {world.stats.health}, ammo {world.stats.ammo}"
            if result.outcome != "won":
                ending += f"; {result.detail}"
            elif name in CHEAP_TACTICS and not result.damage:
                ending += "; WON UNHARMED"
            print(
                f"{name:32}{result.outcome:6}{result.seconds:4.0f} s, damage {result.damage:3},"
                f" kills {world.stats.kills}/{world.totals[0]}, {ending}",
                flush=True,
            )


if __name__ == "__main__":
    main()
