"""How each kind of enemy fights. Distances are in cells, and times in ticks."""

import enum
from typing import NamedTuple


class AttackType(enum.Enum):
    STRIKE = enum.auto()  # lands at once, by chance
    BOLT = enum.auto()
    SHELL = enum.auto()  # is aimed at the feet, and bursts
    STOMP = enum.auto()  # hurts a player who is on the ground
    BURST = enum.auto()  # is the end of the attacker


class Attack(NamedTuple):
    type: AttackType
    cue: str
    range: float
    wind_up: int
    damage: int = 0  # the least; the most is half as much again. Of a shell, its blast
    accuracy: int = 100  # of a strike, in 100
    fan: int = 1  # projectiles side by side
    volleys: int = 1


class EnemyType(NamedTuple):
    health: int
    score: int
    radius: float
    speed: float  # cells a tick
    stand_off: float  # with a clear shot, it comes no nearer than this
    cooldown: int
    flinch: int  # chances in 100
    attacks: tuple[Attack, ...]  # it takes turns among those that reach
    keep_off: float = 0.0  # it backs away from a player who is nearer than this
    is_wary: bool = False  # it dodges when hit, and shuns the line of fire
    is_boss: bool = False  # it seals the exits, and attacks twice as often at half health


RUSHER = EnemyType(
    35, 50, 0.28, 0.045, 0.9, 30, 100, (Attack(AttackType.STRIKE, "slash", 1.3, 20, 8),), is_wary=True
)
SHOOTER = EnemyType(
    55, 100, 0.3, 0.028, 7, 55, 70, (Attack(AttackType.STRIKE, "enemy_shot", 9, 36, 9, 85),), 4, is_wary=True
)
HEAVY = EnemyType(170, 300, 0.42, 0.015, 2.5, 70, 15, (Attack(AttackType.STRIKE, "cannon", 11, 54, 20, 90),))
CASTER = EnemyType(45, 150, 0.3, 0.02, 9, 60, 50, (Attack(AttackType.BOLT, "bolt", 12, 28, 14),), 3)
BOMBER = EnemyType(18, 50, 0.3, 0.055, 0.9, 0, 0, (Attack(AttackType.BURST, "", 1.4, 24),))
WARDEN_ATTACKS = (
    Attack(AttackType.STOMP, "cannon", 2.5, 30, 24),
    Attack(AttackType.BOLT, "bolt", 16, 40, 12, fan=5, volleys=2),
    Attack(AttackType.BOLT, "bolt", 16, 30, 8, volleys=6),
    Attack(AttackType.SHELL, "launcher", 16, 45, 70),
)
WARDEN = EnemyType(1200, 5000, 0.6, 0.018, 4, 90, 0, WARDEN_ATTACKS, is_boss=True)
