"""Decide whether each unknown glyph is a wall, a door, a sprite or floor. docs/making.md lists the rules."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from cub3d.guess.glyph_stats import GlyphStats, glyph_stats
from cub3d.guess.grid import ForeignGrid
from cub3d.guess.images import NamedImage
from cub3d.guess.statements import Statement
from cub3d.guess.vocabulary import USUAL_SPRITES, Role
from cub3d.scene.tiles import FILLABLE, SPAWNS, Kind

USUAL_DOORS = "dO|-"
MOST, HALF = 0.75, 0.5  # shares of a glyph's cells


class Classification(NamedTuple):
    role: Role
    reason: str  # the end of the warning's sentence


class GlyphClassifier:
    """Applies the rules from the surest evidence to the weakest. The first that fits a glyph decides.

    `glyphs`, `images`, `statements` and `results` are all keyed by the glyph's code.
    """

    def __init__(
        self,
        grid: ForeignGrid,
        images: list[NamedImage],
        statements: Mapping[str, Statement],
        known: Mapping[str, Kind],
        is_former_subject: bool,
    ) -> None:
        """`known` holds the glyphs that need no guess. In the former subject, 2 was a sprite."""
        self._grid, self._is_former_subject = grid, is_former_subject
        self._known = {code: known[glyph] for code, glyph in grid.glyphs.items() if glyph in known}
        self.glyphs = {code: glyph for code, glyph in grid.glyphs.items() if glyph not in known}
        aliases = grid.translation.aliases
        named = {aliases.get(image.glyph, image.glyph): image for image in images[::-1] if image.glyph}
        self.images = {code: named[glyph] for code, glyph in self.glyphs.items() if glyph in named}
        self.statements = {
            code: statements[glyph] for code, glyph in self.glyphs.items() if glyph in statements
        }
        self._unassigned = [image for image in images if image.is_unassigned]
        self._unassigned_roles = {image.role for image in self._unassigned}
        self._names_a_door = Role.DOOR in self._unassigned_roles
        self.results: dict[int, Classification] = {}
        self._apply(self._by_statement)
        self._apply(self._by_name_or_outline)
        walls = {*self.codes(Role.WALL), *(code for code, kind in self._known.items() if kind is Kind.WALL)}
        self._stats: dict[int, GlyphStats] = {code: glyph_stats(grid, code, walls) for code in self.glyphs}
        self._apply(self._by_image)
        self._apply(self._by_doorways, min_cells=4)  # first, as a door that is found makes others less likely
        self._apply(self._by_doorways)
        self._apply(self._by_shape)
        self._find_the_door()
        self._find_the_floor()
        self._apply(self._by_default)
        self._close_the_outline()

    @property
    def _undecided(self) -> list[int]:
        return [code for code in self.glyphs if code not in self.results]

    def codes(self, role: Role) -> list[int]:
        """List the glyphs that have been given this role."""
        return [code for code, result in self.results.items() if result.role is role]

    def _apply(self, rule: Callable[[int, str], Classification | None], min_cells: int = 1) -> None:
        """Apply a rule to each undecided glyph that has at least `min_cells` cells."""
        codes = [code for code in self._undecided if self._grid.counts[code] >= min_cells]
        self.results |= {code: result for code in codes if (result := rule(code, self.glyphs[code]))}

    def _by_statement(self, code: int, glyph: str) -> Classification | None:
        statement = self.statements.get(code)
        return Classification(statement.role, "as the header says") if statement else None

    def _by_name_or_outline(self, code: int, glyph: str) -> Classification | None:
        """Go by the name of the glyph's image, unless the glyph separates floor from the outside."""
        role = self.images[code].role if code in self.images else None
        at_blank = self._grid.at_blank[code] / self._grid.counts[code]
        if role is Role.DOOR:
            return Classification(role, "by the name of its image")
        if glyph == "D" and role not in (Role.SPRITE, Role.WALL):
            return Classification(Role.DOOR, "as in nearly every project")
        if self._grid.beside[code, ord("0")] or (at_blank > 0.25 and self._grid.at_blank[code] > 3):
            return Classification(Role.WALL, "since it is part of the map's outline")
        return Classification(role, "by the name of its image") if role in (Role.WALL, Role.SPRITE) else None

    def _by_image(self, code: int, glyph: str) -> Classification | None:
        """Go by the glyph's image, or by one whose key suggests the glyph."""
        image = self.images.get(code)
        if image and image.role is Role.FLOOR:
            return Classification(Role.FLOOR, "by the name of its image")
        if image and image.is_cut_out:
            return Classification(Role.SPRITE, "since its image has a clear background")
        if image and image.is_solid:
            return Classification(Role.WALL, "since its image has no clear background")
        if glyph == "2" and self._is_former_subject:
            return Classification(Role.SPRITE, "as in the former subject")
        hinted = next((each for each in self._unassigned if not image and each.hints_at(glyph)), None)
        if hinted and hinted.role in (Role.WALL, None) and hinted.is_solid:
            self.images[code] = hinted
            return Classification(Role.WALL, "since its image has no clear background")
        # A key such as PILLAR makes P a sprite. That is too weak if P may well be the scene's door.
        if hinted and hinted.role is Role.SPRITE and glyph not in USUAL_DOORS and not self._names_a_door:
            return Classification(Role.SPRITE, "by the name of its image")
        return None

    def _by_doorways(self, code: int, glyph: str) -> Classification | None:
        """A glyph that stands in doorways is a door, unless it has an image and that is not a door's."""
        stats, has_doors = self._stats[code], bool(self.codes(Role.DOOR))
        if code in self.images:
            return None
        if glyph in USUAL_DOORS:
            is_door = stats.in_doorway >= HALF
        elif glyph.isdigit():  # in a map that has other doors, a digit in a line of wall is another wall
            is_door = stats.in_doorway >= MOST and not has_doors
        else:
            # A few sprites may stand in corridors by chance. That is unlikely for a capital that is repeated,
            # is no usual pickup, and is the only one that could be the map's door.
            is_only_door = (
                glyph.isupper() and stats.cells > 1 and not has_doors and glyph not in USUAL_SPRITES
            )
            in_corridors = stats.in_corridor >= HALF and not is_only_door
            is_chance = stats.cells < 4 and (in_corridors or (has_doors and glyph.islower()))
            is_door = stats.in_doorway >= MOST and not is_chance
        return Classification(Role.DOOR, "since it stands in doorways") if is_door else None

    def _by_shape(self, code: int, glyph: str) -> Classification | None:
        """Go by the shape that the glyph's cells make: areas are floor, and lines are walls."""
        stats = self._stats[code]
        if glyph.isdigit() and stats.in_patch >= MOST and stats.cells >= 8:
            return Classification(Role.FLOOR, "since it covers whole areas")
        if glyph == "2" and Role.SPRITE in self._unassigned_roles and stats.in_doorway < HALF:
            return Classification(Role.SPRITE, "since the scene names one")
        is_line = stats.joined >= MOST and stats.cells >= 4
        is_in_line = stats.in_doorway >= HALF and self.codes(Role.DOOR)
        if (glyph.isdigit() or glyph == "#") and (is_line or is_in_line):
            return Classification(Role.WALL, "since it stands in lines of wall")
        return None

    def _find_the_door(self) -> None:
        """A bonus map has doors. If none has been found, take the glyph that is most often set in a wall."""
        likely = (c for c in self._undecided if self._names_a_door or self.glyphs[c].isdigit())
        shares = {
            c: self._stats[c].in_doorway + self._stats[c].in_dead_end for c in likely if c not in self.images
        }
        needed = HALF if self._names_a_door else MOST
        if not self.codes(Role.DOOR) and max(shares.values(), default=0) >= needed:
            door = max(shares, key=shares.__getitem__)
            self.results[door] = Classification(Role.DOOR, "since it is set in walls")

    def _find_the_floor(self) -> None:
        """In a map with no 0, the commonest undecided glyph that is not a capital is the floor."""
        likely = [code for code in self._undecided if not self.glyphs[code].isupper()]
        if likely and not self._grid.has_floor:
            code = max(likely, key=lambda code: self._stats[code].cells)
            self.results[code] = Classification(Role.FLOOR, "since the map has no 0")

    def _by_default(self, code: int, glyph: str) -> Classification:
        if glyph.isdigit() and any(self.glyphs[wall].isdigit() for wall in self.codes(Role.WALL)):
            return Classification(Role.WALL, "as other digits are")
        return Classification(Role.SPRITE, "since it stands on the floor")

    def _close_the_outline(self) -> None:
        """A sprite or floor between open ground and the outside must be a wall, or the map would leak."""
        passable = {*self.codes(Role.SPRITE), *self.codes(Role.FLOOR)}
        ground = {
            *passable,
            *f"0{SPAWNS}".encode(),
            *(c for c, kind in self._known.items() if kind in FILLABLE),
        }
        for code in passable:
            if self._grid.beside[code, list(ground - {code})].any():
                self.results[code] = Classification(Role.WALL, "since it is part of the map's outline")
