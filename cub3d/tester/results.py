"""The verdict on a case, and the evidence for it."""

from dataclasses import dataclass, field
from typing import Literal

from cub3d.images.pixels import Pixels
from cub3d.tester.inputs.fixtures import SceneFixture

Verdict = Literal["pass", "fail", "note", "unjudged"]
VERDICTS: tuple[Verdict, ...] = ("pass", "fail", "note", "unjudged")
GROUPS = ("parser", "picture", "controls")

# Each fault's code, and its heading in the summary.
FAULTS = {
    "crash": "It crashes",
    "hang": "It hangs",
    "accepts-invalid": "It accepts what is invalid",
    "refuses-valid": "It refuses what is valid",
    "error-message": "It does not say Error as the subject asks",
    "exit": "It does not end as it should",
    "leak": "It leaks memory",
    "memory-error": "It uses memory that it must not",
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
