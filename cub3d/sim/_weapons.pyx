"""The player's weapons. They are the rows of one table, and all use the same ammo."""

from cub3d.sim._effects cimport add_spark, launch
from cub3d.sim._enemies cimport make_noise
from cub3d.sim._maths cimport Vector, direction, tangent
from cub3d.sim._shots cimport Impact, Shot, damage_target, trace_shot
from cub3d.sim._state cimport FLASH_TICKS, Player, emit, random_int
from cub3d.sim._tiles cimport (
    EVENT_LAUNCHER, EVENT_PUNCH, EVENT_REPEATER, EVENT_SCATTERGUN, EVENT_SHOT, EVENT_SWITCH, SHELL, STAT_AMMO,
    STAT_LAUNCHER, STAT_REPEATER, STAT_SCATTERGUN, member_names,
)

WEAPONS = member_names(WeaponType, "")

cdef enum:
    ALWAYS_OWNED = -1

cdef struct Weapon:
    int stat  # the stat that says whether the player has it, or ALWAYS_OWNED
    int ammo, reload  # the rounds and the ticks that each attack takes
    int min_damage, max_damage  # of each pellet
    int pellets
    double spread  # radians to each side
    double reach
    int projectile  # the glyph of what it launches, or 0 if it hits at once
    int event

cdef Weapon[<int>WEAPON_COUNT] WEAPON_TABLE
WEAPON_TABLE[<int>PISTOL] = Weapon(ALWAYS_OWNED, 1, 20, 18, 28, 1, 0, 1e9, 0, EVENT_SHOT)
WEAPON_TABLE[<int>SCATTERGUN] = Weapon(STAT_SCATTERGUN, 2, 45, 8, 14, 7, 0.12, 1e9, 0, EVENT_SCATTERGUN)
WEAPON_TABLE[<int>LAUNCHER] = Weapon(STAT_LAUNCHER, 4, 55, 90, 90, 1, 0, 1e9, SHELL, EVENT_LAUNCHER)
WEAPON_TABLE[<int>REPEATER] = Weapon(STAT_REPEATER, 1, 8, 15, 17, 1, 0, 1e9, 0, EVENT_REPEATER)
# The fist is never in hand. It stands in for any weapon when there is no ammo.
cdef Weapon FIST = Weapon(ALWAYS_OWNED, 0, 20, 8, 12, 1, 0, 1.5, 0, EVENT_PUNCH)

cdef double ASSIST_ANGLE = 0.02  # radians; nearly half of what a held key turns in one tick
cdef double ASSIST_SLOPE = 0.1
cdef double LEVEL_ASSIST_SLOPE = 0.3  # for a player who never looks up or down


cdef inline bint has_weapon(const State *state, int weapon) noexcept nogil:
    return WEAPON_TABLE[weapon].stat == ALWAYS_OWNED or state.stats[WEAPON_TABLE[weapon].stat] != 0


cdef void switch_to(State *state, int weapon) noexcept nogil:
    if weapon != state.player.weapon:
        state.player.weapon = weapon
        emit(state, EVENT_SWITCH, 0, state.player.x, state.player.y)


cdef void equip_new_weapon(State *state, int stat) noexcept nogil:
    cdef int weapon
    for weapon in range(<int>WEAPON_COUNT):
        if WEAPON_TABLE[weapon].stat == stat:
            state.player.weapon = weapon


cdef void update_weapon(State *state, const Command *command) noexcept nogil:
    cdef Player *player = &state.player
    player.reload, player.flash = max(0, player.reload - 1), max(0, player.flash - 1)
    if 1 <= command.weapon <= WEAPON_COUNT and has_weapon(state, command.weapon - 1):
        switch_to(state, command.weapon - 1)
    if not has_weapon(state, player.weapon):
        switch_to(state, PISTOL)
    if not command.fire or player.reload:
        return
    player.punching = state.stats[<int>STAT_AMMO] <= 0
    if not player.punching and state.stats[<int>STAT_AMMO] < WEAPON_TABLE[player.weapon].ammo:
        switch_to(state, PISTOL)
    cdef const Weapon *weapon = &FIST if player.punching else &WEAPON_TABLE[player.weapon]
    player.reload = player.attack_ticks = weapon.reload
    state.stats[<int>STAT_AMMO] -= weapon.ammo
    emit(state, weapon.event, 0, player.x, player.y)
    cdef int pellet
    for pellet in range(weapon.pellets):
        shoot(state, weapon, pellet)
    if not player.punching:
        player.flash = FLASH_TICKS
        make_noise(state)


cdef void shoot(State *state, const Weapon *weapon, int pellet) noexcept nogil:
    """Fire one pellet. Pellets are spread evenly and then jittered, so that the pattern has no large hole."""
    cdef const Player *player = &state.player
    cdef double angle = player.angle, slope = tangent(player.pitch), jitter
    if weapon.pellets > 1:
        jitter = random_int(state, -100, 100) / 100.0
        angle += weapon.spread * (2 * pellet + 1 - weapon.pellets + jitter) / weapon.pellets
        slope += weapon.spread * random_int(state, -40, 40) / 100.0
    cdef Vector aim = direction(angle)
    cdef Shot shot = Shot(
        player.x, player.y, player.eye, aim.x, aim.y, slope, weapon.reach, 0,
        ASSIST_ANGLE if weapon.pellets == 1 else 0, ASSIST_SLOPE if player.pitch else LEVEL_ASSIST_SLOPE, False,
    )
    cdef Impact impact = trace_shot(state, &shot)
    cdef int damage = random_int(state, weapon.min_damage, weapon.max_damage)
    if weapon.projectile:
        shot.slope = impact.slope
        launch(state, weapon.projectile, &shot, damage, 0)
        return
    damage_target(state, &shot, &impact, damage)
    if weapon.ammo:
        add_spark(state, &shot, &impact)
