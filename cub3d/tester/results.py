"""The verdict on a case, and the evidence for it."""

from dataclasses import dataclass, field
from typing import Literal

from cub3d.images.pixels import Pixels
from cub3d.tester.inputs.fixtures import SceneFixture

Verdict = Literal["pass", "fail", "note", "unjudged"]
VERDICTS: tuple[Verdict, ...] = ("pass", "fail", "note", "unjudged")
GROUPS = ("project", "parser", "picture", "controls", "bonus")

# Each fault's code, and its heading in the summary.
FAULTS = {
    "crash": "It crashes",
    "hang": "It hangs",
    "build": "It does not build as the subject asks",
    "norm": "It breaks the norm",
    "forbidden-function": "It calls functions that the subject does not allow",
    "malloc": "It crashes or hangs when an allocation fails",
    "accepts-invalid": "It accepts what is invalid",
    "refuses-valid": "It refuses what is valid",
    "error-message": "It does not say Error as the subject asks",
    "exit": "It does not end as it should",
    "leak": "It leaks memory",
    "memory-error": "It uses memory that it must not",
    "blank": "Its window shows no maze",
    "expose": "The picture is lost after the window is hidden",
    "smear": "Old frames show after moving",
    "geometry": "Walls are not where the map has them",
    "near-wall": "Near walls are squashed or cut",
    "spawn-direction": "The player starts facing the wrong way",
    "spawn-position": "The player does not start in the middle of the cell",
    "world-mirrored": "The world is mirrored",
    "faces-swapped": "Textures are on the wrong sides",
    "texture-mirrored": "Textures are mirrored",
    "texture-upside-down": "Textures are upside down",
    "texture-transposed": "Textures lie on their side",
    "texture-size": "Textures of some sizes are drawn wrong",
    "fisheye": "Flat walls are curved",
    "colour": "Colours are wrong",
    "controls": "Keys do not do their job",
    "memory-growth": "Its memory grows while playing",
    "slow": "It is too slow to play",
    "through-walls": "The player walks through walls",
}


@dataclass(frozen=True)
class Evidence:
    """What went in and what came out, for the report."""

    fixture: SceneFixture
    scene: str  # The scene's text, as the program got it.
    output: str
    picture: Pixels | None = field(default=None, compare=False)
    wrapper: tuple[str, ...] = ()  # The command to run the program under, to see the failure by hand.


@dataclass(frozen=True)
class Finding:
    """A verdict and its explanation.

    Only a failure needs `expected` and `cause`. Failures with the same fault and cause are shown together.
    """

    verdict: Verdict
    happened: str
    fault: str | None = None
    expected: str = ""
    cause: str = ""
    evidence: Evidence | None = None
    details: tuple[str, ...] = ()  # Lines to list below it, such as the compiler's errors.
    is_style: bool = False  # The subject or custom asks for it, but the evaluation sheet takes no points.


@dataclass(frozen=True)
class CaseResult:
    case: str
    group: str
    finding: Finding


def failure(fault: str, expected: str, happened: str, cause: str, evidence: Evidence | None) -> Finding:
    return Finding("fail", happened, fault, expected, cause, evidence)


class CaseEndedError(Exception):
    """Raised to end a case early, with this finding."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding)
        self.finding = finding


def stop_unjudged(reason: str, evidence: Evidence | None = None) -> CaseEndedError:
    """Return the exception that ends a case as unjudged."""
    return CaseEndedError(Finding("unjudged", reason, evidence=evidence))
