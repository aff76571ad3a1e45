"""What each glyph is, by the image that is named for it and by how it stands."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from cub3d.guess.images import Image
from cub3d.guess.plan import Plan
from cub3d.guess.stance import Stance, stance_of
from cub3d.guess.vocabulary import Role
from cub3d.scene.tiles import FILLABLE, SPAWNS, Kind

USUAL_DOORS = "dO|-"
MOST, HALF = 0.75, 0.5


class Verdict(NamedTuple):
    role: Role
    reason: str


class Reading:
    """Gives each unknown glyph a role, from the surest evidence to the weakest."""

    def __init__(self, plan: Plan, images: list[Image], known: Mapping[str, Kind], is_former: bool) -> None:
        """`is_former` is for a scene of the former subject, whose 2 is a sprite."""
        self._plan, self._is_former = plan, is_former
        self._known = {code: known[glyph] for code, glyph in plan.glyphs.items() if glyph in known}
        self.glyphs = {code: glyph for code, glyph in plan.glyphs.items() if glyph not in known}
        named = {
            plan.draft.aliases.get(image.glyph, image.glyph): image for image in images[::-1] if image.glyph
        }
        self.images = {code: named[glyph] for code, glyph in self.glyphs.items() if glyph in named}
        self._loose = [image for image in images if image.is_free]
        self._loose_roles = {image.role for image in self._loose}
        self.verdicts: dict[int, Verdict] = {}
        self._judge(self._by_name_or_outline)
        walls = {*self.codes(Role.WALL), *(code for code, kind in self._known.items() if kind is Kind.WALL)}
        self._stances: dict[int, Stance] = {code: stance_of(plan, code, walls) for code in self.glyphs}
        self._judge(self._by_image)
        self._judge(self._by_doorways, least=4)
        self._judge(self._by_doorways)
        self._judge(self._by_shape)
        self._find_the_door()
        self._find_the_floor()
        self._judge(self._by_company)
        self._close_the_outline()

    @property
    def _open(self) -> list[int]:
        return [code for code in self.glyphs if code not in self.verdicts]

    def codes(self, role: Role) -> list[int]:
        return [code for code, verdict in self.verdicts.items() if verdict.role is role]

    def _judge(self, rule: Callable[[int, str], Verdict | None], least: int = 1) -> None:
        """Apply a rule to the glyphs that are still open, and have at least so many cells."""
        codes = [code for code in self._open if self._plan.counts[code] >= least]
        self.verdicts |= {code: verdict for code in codes if (verdict := rule(code, self.glyphs[code]))}

    def _by_name_or_outline(self, code: int, glyph: str) -> Verdict | None:
        role = self.images[code].role if code in self.images else None
        at_void = self._plan.at_void[code] / self._plan.counts[code]
        if role is Role.DOOR:
            return Verdict(role, "by the name of its image")
        if glyph == "D" and role not in (Role.SPRITE, Role.WALL):
            return Verdict(Role.DOOR, "as in nearly every project")
        if self._plan.beside[code, ord("0")] or (at_void > 0.25 and self._plan.at_void[code] > 3):
            return Verdict(Role.WALL, "since it is part of the map's outline")
        return Verdict(role, "by the name of its image") if role in (Role.WALL, Role.SPRITE) else None

    def _by_image(self, code: int, glyph: str) -> Verdict | None:
        image = self.images.get(code)
        if image and image.role is Role.FLOOR:
            return Verdict(Role.FLOOR, "by the name of its image")
        if image and image.is_cut_out:
            return Verdict(Role.SPRITE, "since its image has a clear background")
        if image and image.is_solid and not self._is_door_like(code, glyph):
            return Verdict(Role.WALL, "since its image has no clear background")
        if glyph == "2" and self._is_former:
            return Verdict(Role.SPRITE, "as in the former subject")
        hinted = next((each for each in self._loose if each.hints_at(glyph)), None) if not image else None
        if hinted and hinted.role in (Role.WALL, None) and hinted.is_solid:
            self.images[code] = hinted
            return Verdict(Role.WALL, "since its image has no clear background")
        return None

    def _is_door_like(self, code: int, glyph: str) -> bool:
        stance, has_doors = self._stances[code], bool(self.codes(Role.DOOR))
        if glyph in USUAL_DOORS:
            return stance.in_doorway >= HALF
        if glyph.isdigit():  # beside other doors, one in a line of wall is another wall
            return stance.in_doorway >= MOST and not has_doors
        # A few things may stand in corridors by chance.
        is_chance = stance.cells < 4 and (stance.in_passage >= HALF or (has_doors and glyph.islower()))
        return stance.in_doorway >= MOST and not is_chance

    def _by_doorways(self, code: int, glyph: str) -> Verdict | None:
        if self._is_door_like(code, glyph):
            return Verdict(Role.DOOR, "since it stands in doorways")
        return None

    def _by_shape(self, code: int, glyph: str) -> Verdict | None:
        stance = self._stances[code]
        if glyph.isdigit() and stance.in_patch >= MOST and stance.cells >= 8:
            return Verdict(Role.FLOOR, "since it covers whole areas")
        if glyph == "2" and Role.SPRITE in self._loose_roles and stance.in_doorway < HALF:
            return Verdict(Role.SPRITE, "since the scene names one")
        is_line = stance.joined >= MOST and stance.cells >= 4
        is_in_line = stance.in_doorway >= HALF and self.codes(Role.DOOR)
        if (glyph.isdigit() or glyph == "#") and (is_line or is_in_line):
            return Verdict(Role.WALL, "since it stands in lines of wall")
        return None

    def _find_the_door(self) -> None:
        """A bonus map has doors. With none so far, they may be those that are set into walls."""
        likely = [c for c in self._open if Role.DOOR in self._loose_roles or self.glyphs[c].isdigit()]
        shares = {code: self._stances[code].in_doorway + self._stances[code].in_wall for code in likely}
        if not self.codes(Role.DOOR) and max(shares.values(), default=0) >= (
            HALF if Role.DOOR in self._loose_roles else MOST
        ):
            self.verdicts[max(shares, key=shares.__getitem__)] = Verdict(
                Role.DOOR, "since it is set in walls"
            )

    def _find_the_floor(self) -> None:
        if (likely := [c for c in self._open if not self.glyphs[c].isupper()]) and not self._plan.has_floor:
            code = max(likely, key=lambda code: self._stances[code].cells)
            self.verdicts[code] = Verdict(Role.FLOOR, "since the map has no 0")

    def _by_company(self, code: int, glyph: str) -> Verdict:
        if glyph.isdigit() and any(self.glyphs[wall].isdigit() for wall in self.codes(Role.WALL)):
            return Verdict(Role.WALL, "as other digits are")
        return Verdict(Role.SPRITE, "since it stands on the floor")

    def _close_the_outline(self) -> None:
        """Whatever lies between open ground and the void is wall, or the map would leak."""
        passable = {*self.codes(Role.SPRITE), *self.codes(Role.FLOOR)}
        ground = {
            *passable,
            *f"0{SPAWNS}".encode(),
            *(c for c, kind in self._known.items() if kind in FILLABLE),
        }
        for code in passable:
            if self._plan.beside[code, list(ground - {code})].any():
                self.verdicts[code] = Verdict(Role.WALL, "since it is part of the map's outline")
