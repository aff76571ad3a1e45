"""What a case comes to."""

from dataclasses import dataclass, field
from typing import Literal

from cub3d.images.pixels import Pixels
from cub3d.tester.staging import Stage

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

    stage: Stage
    scene: str  # as the program got it
    output: str
    picture: Pixels | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Finding:
    """Only a failure needs `expected` and `cause`. Failures with one fault and one cause are shown as one."""

    verdict: Verdict
    happened: str
    fault: str | None = None
    expected: str = ""
    cause: str = ""
    evidence: Evidence | None = None


@dataclass(frozen=True)
class Result:
    case: str
    group: str
    finding: Finding


def failure(fault: str, expected: str, happened: str, cause: str, evidence: Evidence | None) -> Finding:
    return Finding("fail", happened, fault, expected, cause, evidence)


class CutShortError(Exception):
    """Ends a case early, with what it then comes to."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding)
        self.finding = finding


def unjudged(reason: str, evidence: Evidence | None = None) -> CutShortError:
    return CutShortError(Finding("unjudged", reason, evidence=evidence))
