"""How each type of enemy fights. Distances are in cells, and times are in ticks."""

import enum
import math
from typing import NamedTuple


class AttackType(enum.Enum):
    HITSCAN = enum.auto()  # It hits or misses at once, by chance.
    BOLT = enum.auto()  # A projectile flies at the player's eye.
    SHELL = enum.auto()  # A projectile flies at the player's feet, and explodes.
    STOMP = enum.auto()  # It hurts a player who is on the ground.
    EXPLODE = enum.auto()  # The attacker blows itself up.


class Attack(NamedTuple):
    type: AttackType
    cue: str  # the event that reports the attack
    wind_up: int  # how long the enemy glows before it attacks
    damage: int = 0  # the least damage; the most is 1.5 times this. A shell's explosion does exactly this.
    range: float = math.inf
    accuracy: int = 100  # the percentage of hitscan attacks that hit a player who stands still
    projectiles: int = 1  # how many are thrown side by side, in a fan
    volleys: int = 1  # how many times in a row they are thrown


class EnemyType(NamedTuple):
    health: int
    score: int  # what the player earns for killing it
    radius: float
    speed: float  # cells per tick
    cooldown: int  # the pause between attacks
    flinch_chance: int  # the percentage of hits that interrupt it
    usual_attacks: tuple[Attack, ...]  # It takes turns among those that are in range.
    counterattack: Attack  # It answers with this, at any range, when hurt by a player it cannot get at.
    approach_distance: float  # With a clear shot, it stops approaching at this distance.
    retreat_distance: float = 0.0  # It backs away from a player who is nearer than this.
    charge_steps: int = 0  # When hurt from within this many steps, it charges and does not counterattack.
    dodges: bool = False  # It sidesteps when hit, and avoids the player's line of fire.
    is_boss: bool = False  # It seals the exits while it lives, and its cooldown halves at half health.

    @property
    def attacks(self) -> tuple[Attack, ...]:
        """Every attack that it has, with the counterattack last."""
        return *self.usual_attacks, self.counterattack


# Two shots of the pistol take 20 ticks, and three of the repeater take 16. A weak enemy has to answer sooner.
QUICK_WIND_UP = 16

RUSHER = EnemyType(
    health=35,
    score=50,
    radius=0.28,
    speed=0.045,
    cooldown=30,
    flinch_chance=100,
    usual_attacks=(Attack(AttackType.HITSCAN, "slash", wind_up=20, damage=8, range=1.3),),
    counterattack=Attack(AttackType.BOLT, "bolt", QUICK_WIND_UP, damage=8),
    approach_distance=0.9,
    charge_steps=10,
    dodges=True,
)

RIFLE = Attack(AttackType.HITSCAN, "enemy_shot", wind_up=36, damage=9)
SHOOTER = EnemyType(
    health=55,
    score=100,
    radius=0.3,
    speed=0.028,
    cooldown=55,
    flinch_chance=70,
    usual_attacks=(RIFLE._replace(range=9, accuracy=85),),
    counterattack=RIFLE._replace(wind_up=22),  # The repeater kills a shooter in 24 ticks.
    approach_distance=7,
    retreat_distance=4,
    dodges=True,
)

CANNON = Attack(AttackType.HITSCAN, "cannon", wind_up=54, damage=20)
HEAVY = EnemyType(
    health=170,
    score=300,
    radius=0.42,
    speed=0.015,
    cooldown=70,
    flinch_chance=15,
    usual_attacks=(CANNON._replace(range=11, accuracy=90),),
    counterattack=CANNON,
    approach_distance=2.5,
)

CASTER = EnemyType(
    health=45,
    score=150,
    radius=0.3,
    speed=0.02,
    cooldown=60,
    flinch_chance=50,
    usual_attacks=(Attack(AttackType.BOLT, "bolt", wind_up=28, damage=14, range=12),),
    counterattack=Attack(AttackType.BOLT, "bolt", QUICK_WIND_UP, damage=14),
    approach_distance=9,
    retreat_distance=3,
)

BOMBER = EnemyType(
    health=18,
    score=50,
    radius=0.3,
    speed=0.055,
    cooldown=0,
    flinch_chance=0,
    usual_attacks=(Attack(AttackType.EXPLODE, "", wind_up=24, range=1.4),),
    counterattack=Attack(AttackType.BOLT, "bolt", QUICK_WIND_UP, damage=8),
    approach_distance=0.9,
    charge_steps=10,
)

BOLT_STREAM = Attack(AttackType.BOLT, "bolt", wind_up=30, damage=8, volleys=6)
WARDEN = EnemyType(
    health=1200,
    score=5000,
    radius=0.6,
    speed=0.018,
    cooldown=90,
    flinch_chance=0,
    usual_attacks=(
        Attack(AttackType.STOMP, "cannon", wind_up=30, damage=24, range=2.5),
        Attack(AttackType.BOLT, "bolt", wind_up=40, damage=12, range=16, projectiles=5, volleys=2),
        BOLT_STREAM._replace(range=16),
        Attack(AttackType.SHELL, "launcher", wind_up=45, damage=70, range=16),
    ),
    counterattack=BOLT_STREAM,
    approach_distance=4,
    is_boss=True,
)
