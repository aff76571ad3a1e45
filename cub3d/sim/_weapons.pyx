"""The player's weapons, which are rows of one table and share one store of ammo."""

from cub3d.sim._effects cimport add_spark, launch
from cub3d.sim._enemies cimport make_noise
from cub3d.sim._maths cimport Vector, direction, tangent
from cub3d.sim._shots cimport Impact, Shot, follow_shot, land_shot
from cub3d.sim._state cimport FLASH_TICKS, Player, emit, random_int
from cub3d.sim._tiles cimport (
    STAT_AMMO, CUE_LAUNCHER, CUE_PUNCH, CUE_SCATTERGUN, CUE_SHOT, CUE_SWITCH, HAS_LAUNCHER, HAS_SCATTERGUN, SHELL, Cue,
)

WEAPONS = ("pistol", "scattergun", "launcher")

cdef enum:
    PISTOL = 0
    FIST = 3  # is never in hand, and stands in when there is no ammo
    ALWAYS = -1

cdef struct Weapon:
    int stat  # that says whether the player has it
    int ammo, reload  # rounds and ticks for each attack
    int least, most  # damage
    int pellets
    double spread  # radians to each side
    double reach
    int projectile
    Cue cue

cdef Weapon[4] ARSENAL = [
    Weapon(ALWAYS, 1, 20, 18, 28, 1, 0, 1e9, 0, CUE_SHOT),
    Weapon(HAS_SCATTERGUN, 2, 45, 8, 14, 7, 0.12, 1e9, 0, CUE_SCATTERGUN),
    Weapon(HAS_LAUNCHER, 4, 55, 90, 90, 1, 0, 1e9, SHELL, CUE_LAUNCHER),
    Weapon(ALWAYS, 0, 20, 8, 12, 1, 0, 1.5, 0, CUE_PUNCH),
]

cdef double AIM_HELP = 0.02  # radians by which a shot may be off: half of one tick's turn, nearly
cdef double BEND = 0.1  # the same up and down, as a slope
cdef double LEVEL_BEND = 0.3  # for a player who does not use the tilt


cdef inline bint has_weapon(const State *state, int weapon) noexcept nogil:
    return ARSENAL[weapon].stat == ALWAYS or state.stats[ARSENAL[weapon].stat] != 0


cdef void switch_to(State *state, int weapon) noexcept nogil:
    if weapon != state.player.weapon:
        state.player.weapon = weapon
        emit(state, CUE_SWITCH, 0, state.player.x, state.player.y)


cdef void take_up(State *state, int stat) noexcept nogil:
    cdef int weapon
    for weapon in range(WEAPON_COUNT):
        if ARSENAL[weapon].stat == stat:
            state.player.weapon = weapon


cdef void work_weapon(State *state, const Command *command) noexcept nogil:
    cdef Player *player = &state.player
    player.reload, player.flash = max(0, player.reload - 1), max(0, player.flash - 1)
    if 1 <= command.weapon <= WEAPON_COUNT and has_weapon(state, command.weapon - 1):
        switch_to(state, command.weapon - 1)
    if not has_weapon(state, player.weapon):
        switch_to(state, PISTOL)
    if not command.fire or player.reload:
        return
    player.punching = state.stats[<int>STAT_AMMO] <= 0
    if not player.punching and state.stats[<int>STAT_AMMO] < ARSENAL[player.weapon].ammo:
        switch_to(state, PISTOL)
    cdef const Weapon *weapon = &ARSENAL[<int>FIST if player.punching else player.weapon]
    player.reload = player.attack_ticks = weapon.reload
    state.stats[<int>STAT_AMMO] -= weapon.ammo
    emit(state, weapon.cue, 0, player.x, player.y)
    cdef int pellet
    for pellet in range(weapon.pellets):
        shoot(state, weapon, pellet)
    if not player.punching:
        player.flash = FLASH_TICKS
        make_noise(state)


cdef void shoot(State *state, const Weapon *weapon, int pellet) noexcept nogil:
    """Pellets are fanned evenly and then shaken, so that a blast has no large hole."""
    cdef const Player *player = &state.player
    cdef double angle = player.angle, slope = tangent(player.pitch)
    if weapon.pellets > 1:
        angle += weapon.spread * (2 * pellet + 1 - weapon.pellets + random_int(state, -100, 100) / 100.0) / weapon.pellets
        slope += weapon.spread * random_int(state, -40, 40) / 100.0
    cdef Vector way = direction(angle)
    cdef Shot shot = Shot(
        player.x, player.y, player.eye, way.x, way.y, slope, weapon.reach, 0,
        AIM_HELP if weapon.pellets == 1 else 0, BEND if player.pitch else LEVEL_BEND, False,
    )
    cdef Impact impact = follow_shot(state, &shot)
    cdef int damage = random_int(state, weapon.least, weapon.most)
    if weapon.projectile:
        shot.slope = impact.slope
        launch(state, weapon.projectile, &shot, damage, 0)
        return
    land_shot(state, &impact, damage)
    if weapon.ammo:
        add_spark(state, &shot, &impact)
