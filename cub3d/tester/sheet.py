"""The school's evaluation sheet: which section each case belongs to, and what a failure costs there."""

import enum
import re

from cub3d.tester.results import CaseResult

BONUS = "Bonus"
SECTIONS = (
    "Build",
    "Configuration file",
    "Display",
    "Basic events",
    "Movements",
    "Walls",
    "Error management",
    BONUS,
)
# A case belongs to the section whose pattern its name matches or, if none does, to that of its group.
SECTION_BY_NAME = {
    "Error management": r"\w+-arguments?|leak-.*|malloc|memory-growth.*|key-roll.*|out-of-map-.*",
    "Display": r"blank|expose.*|smear.*",
    "Basic events": r"escape|close-button",
    "Movements": r"spawn-.*|position-.*",
    BONUS: r"into-wall",
}
SECTION_BY_GROUP = {
    "project": "Build",
    "parser": "Configuration file",
    "picture": "Walls",
    "controls": "Movements",
    "bonus": BONUS,
}
FATAL_SECTIONS = ("Build", "Configuration file")
FATAL_FAULTS = ("crash", "leak", "memory-error", "malloc")


class Severity(enum.IntEnum):
    """What a failure costs, worst first."""

    ENDS_DEFENCE = enum.auto()
    ZEROES_SECTION = enum.auto()
    STYLE = enum.auto()


def section_of(result: CaseResult) -> str:
    named = (section for section, pattern in SECTION_BY_NAME.items() if re.fullmatch(pattern, result.case))
    return next(named, SECTION_BY_GROUP[result.group])


def severity_of(result: CaseResult) -> Severity:
    if result.finding.is_style:
        return Severity.STYLE
    is_fatal = result.finding.fault in FATAL_FAULTS or section_of(result) in FATAL_SECTIONS
    return Severity.ENDS_DEFENCE if is_fatal else Severity.ZEROES_SECTION


def is_unsettled(result: CaseResult) -> bool:
    """Whether this is a case of the mandatory part that could not be judged."""
    return result.finding.verdict == "unjudged" and section_of(result) != BONUS
