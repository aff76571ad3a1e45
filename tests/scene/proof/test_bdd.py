"""Conditions agree with truth tables, and the search of all states at once with a search of one at a time."""

import itertools
import random

import numpy as np
import pytest

from cub3d.scene.proof._bdd import ALWAYS, NEVER, Conditions, TooComplexError
from cub3d.scene.proof._state_search import EDGE, NONE, SURE, StateSearch

FLAGS = 5
COMBINATIONS = frozenset(
    frozenset(flags) for count in range(FLAGS + 1) for flags in itertools.combinations(range(FLAGS), count)
)


def random_conditions(rng, conditions, count):
    """Return pairs of a condition and the combinations that should meet it."""
    pairs = [(conditions.is_set(n), frozenset(it for it in COMBINATIONS if n in it)) for n in range(FLAGS)]
    for _ in range(count):
        (one, first), (other, second) = rng.choices(pairs, k=2)
        pairs += [
            rng.choice(
                [
                    (conditions.all_of(one, other), first & second),
                    (conditions.any_of(one, other), first | second),
                    (conditions.odd_number_of(one, other), first ^ second),
                    (conditions.opposite(one), COMBINATIONS - first),
                ]
            )
        ]
    return pairs


def test_conditions_match_their_truth_tables_and_equal_ones_are_the_same_number():
    conditions, numbers = Conditions(FLAGS, 2**20, 10**9), {}
    for condition, table in random_conditions(random.Random(0), conditions, 500):
        assert {flags for flags in COMBINATIONS if conditions.holds(condition, flags)} == table
        assert numbers.setdefault(table, condition) == condition
        assert condition == NEVER or conditions.example(condition) in table
    assert conditions.count > 256  # The tables have had to grow.


@pytest.mark.parametrize("seed", range(30))
def test_the_search_finds_the_same_states_as_a_plain_one(seed):
    rng, conditions, size = random.Random(seed), Conditions(FLAGS, 2**20, 10**9), 6
    guards = [*random_conditions(rng, conditions, 20), *[(ALWAYS, COMBINATIONS)] * 25]
    edges = [
        (*rng.choices(range(size), k=2), *rng.choice(guards), rng.randrange(-1, FLAGS)) for _ in range(16)
    ]
    state_edges = [
        ((source, flags), (target, flags ^ {flag} - {NONE}))
        for source, target, _, table, flag in edges
        for flags in table
    ]

    def closure(states, state_edges):
        while more := {after for before, after in state_edges if before in states} - states:
            states |= more
        return states

    def states_of(found):
        return {
            (n, flags) for n in range(size) for flags in COMBINATIONS if conditions.holds(found[n], flags)
        }

    rows = [(source, target, 0, 0, guard, flag, SURE) for source, target, guard, _, flag in edges]
    search = StateSearch(conditions, np.array(rows, EDGE), size)
    starts, goals = np.zeros((2, size), np.int32)
    starts[0], goals[-1] = (
        conditions.opposite(conditions.any_of(*map(conditions.is_set, range(FLAGS)))),
        ALWAYS,
    )
    reached = search.reach(starts, SURE)
    winning = search.reach(np.where(goals, reached, NEVER), SURE, backward=True, within=reached)
    expected = closure({(0, frozenset())}, state_edges)
    can_win = closure(states_of(goals), [edge[::-1] for edge in state_edges]) & expected
    assert (states_of(reached), states_of(winning)) == (expected, can_win)
    nowhere = np.zeros(size, np.bool_)
    loses = any(before in can_win and after not in can_win for before, after in state_edges)
    assert bool(search.find_losing_edges(reached, winning, nowhere, SURE, 9)) == loses
    path, state = search.find_path(0, goals, SURE, reached, nowhere), (0, frozenset())
    assert (path is not None) == (state in can_win)
    for source, target, _, table, flag in (edges[index] for index in path or ()):
        assert (state[0], state[1] in table) == (source, True)
        state = target, state[1] ^ {flag} - {NONE}
    assert path is None or state[0] == size - 1


@pytest.mark.parametrize("limits", [(64, 10**9), (2**20, 100)])
def test_work_past_a_limit_is_refused(limits):
    with pytest.raises(TooComplexError):
        random_conditions(random.Random(0), Conditions(FLAGS, *limits), 500)


@pytest.mark.parametrize("row", [(2, 0, 1, NONE), (0, -1, 1, NONE), (0, 1, 99, NONE), (0, 1, 1, FLAGS)])
def test_an_edge_to_nothing_is_refused(row):
    source, target, guard, flag = row
    with pytest.raises(ValueError, match=r"no such|does not exist"):
        StateSearch(Conditions(FLAGS, 64, 64), np.array([(source, target, 0, 0, guard, flag, SURE)], EDGE), 2)
