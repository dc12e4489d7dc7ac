"""Backjumping by itself, with no scout to find the wins that it might miss."""

import itertools
import random
from collections import Counter

import pytest
from hypothesis import settings
from support import position
from unpruned import winnable_positions, winning_line

import scorpion
from scorpion import Card, Game, Transfer, solver
from scorpion._engine.encoding import DOWN
from scorpion._engine.kernel import to_be_covered
from scorpion._search.backjumping import Backjumping
from scorpion._search.budget import Budget, OutOfBudget
from scorpion._search.estimate import weights_for
from scorpion._search.graph import graph_of
from scorpion._values.cards import ACE, RANK_BITS

RULES = [
    "wasp",
    "wasp runs=stay",
    "wasp runs=manual reserve=open",
    "wasp reserve=stuck",
]


def searched(state, nodes=100_000):
    graph = graph_of(state._kernel)
    assert graph.backjumps
    search = Backjumping(graph, state._table, weights_for(state.rules), Budget(nodes))
    assert search.ends_within(nodes)
    assert search.line is None or Game(state, search.line).result == "won"
    return search


def wins(state, nodes=100_000):
    return searched(state, nodes).line is not None


def winning_lines(rules, deals):
    for number in deals:
        start = scorpion.deal(number, rules)
        if moves := solver.solve(start, max_nodes=500).moves:
            yield Game(start, moves).states()[:-1]


def is_condemned(state):
    try:
        return not wins(state, 300)
    except OutOfBudget:
        return False


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
def test_it_condemns_no_position_on_a_winning_line(rules):
    states = [state for line in winning_lines(rules, range(1, 13)) for state in line[::3]]
    assert states
    assert not any(map(is_condemned, states))


def crowded_position(rng, runs, reserve):
    """Scatter pieces of runs over one column for each suit. Most bases are Kings, which stay."""
    suits = "CDHS" if runs == "stay" else "DHS"
    columns, pieces = [], []
    for suit in suits:
        run = [rank + suit for rank in "KQJT98765432A"]
        cuts = [0, *sorted(rng.sample(range(1, 13), 5)), 13]
        columns.append(run[: cuts[1]])
        pieces += [run[start:end] for start, end in itertools.pairwise(cuts[1:])]
    spare = [max(pieces, key=len).pop()] if rng.random() < 0.3 else []
    if rng.random() < 0.3:
        pieces.append(columns[0])
        columns[0] = []
    rng.shuffle(pieces)
    for index, piece in enumerate(pieces):
        columns[index % len(suits)] += piece
    if any(len({card[1] for card in column[-13:]}) == 1 for column in columns):
        return crowded_position(rng, runs, reserve)  # That might be a finished run.
    hidden = rng.choice([0, 0, 1, 2])
    columns[0][:hidden] = [f"<{card}>" for card in columns[0][:hidden]]
    sizes, others = ("13,13,13,12", "0,0,0") if runs == "stay" else ("17,17,17", "0,0")
    rules = f"wasp columns={sizes} hidden={hidden},{others} runs={runs} reserve={reserve}"
    return position(*map(" ".join, columns), rules=rules, reserve=" ".join(spare))


def skips_a_build(graph, blames, table):
    """Return whether the search backjumped over a position, and never saw one of its builds."""
    kernel, blame = graph.kernel, blames.get(graph.key(table), -1)
    if blame < 0 or to_be_covered(kernel, table):
        return False
    found = {
        move.card._code: blames.get(graph.key(kernel.after(table, move)))
        for move in graph.moves(table)
        if type(move) is Transfer and table[move.column]
    }
    jumped = any(after == blame and not blame >> card & 1 for card, after in found.items())
    return jumped and None in found.values()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("runs", "reserve"),
    [("auto", "anytime"), ("auto", "stuck"), ("manual", "open"), ("stay", "anytime")],
)
def test_it_backjumps_and_agrees_with_search_that_prunes_nothing(runs, reserve):
    """Each win is replayed, and each loss is checked by listing all that can follow."""
    rng, seen, examples = random.Random(0), Counter(), 2 * settings().max_examples
    for _ in range(examples):
        state = crowded_position(rng, runs, reserve)
        try:
            search, graph = searched(state, 300), graph_of(state._kernel)
        except OutOfBudget:
            continue
        if search.line is not None:
            seen["wins"] += 1
        elif known := winnable_positions(state, 400):
            assert not any(known.values()), state
            seen["losses"] += 1
            seen["backjumps"] += sum(skips_a_build(graph, search._blames, t) for t in known)
        else:
            assert not winning_line(state, 2000), state
    assert min(seen["wins"], seen["losses"], seen["backjumps"]) >= examples // 5


def can_win_with_rings(state, blame, limit=300):
    """Play the B-game of the proof, where runs leave at once. Return False if it is too large."""
    columns = [[card % DOWN for card in column] for column in state._table[:-2]]
    down = frozenset(card % DOWN for card in b"".join(state._table[:-2]) if card & DOWN)
    start = {card: on for cards in columns for on, card in itertools.pairwise(["base", *cards])}
    start |= dict.fromkeys(state._table[-2], "reserve")
    stack, seen = [(start, down)], set()
    while stack and len(seen) < limit:
        under, down = stack.pop()
        for ace in [card for card in under if card & RANK_BITS == ACE]:
            run = range(ace, ace + 13)
            whole = all(under[card] == card + 1 not in down for card in run[:-1])
            if whole and ace not in under.values():
                under = {card: on for card, on in under.items() if card not in run}
        if not under:
            return True
        covered = set(under.values())
        down &= covered
        if (name := (frozenset(under.items()), down)) in seen:
            continue
        seen.add(name)
        has_space = list(under.values()).count("base") < len(columns)
        for card in under.keys() - down:
            if has_space:
                stack.append((under | {card: "base"}, down))
            if card + 1 not in covered and under.get(card + 1, "reserve") != "reserve":
                in_the_way, below = [], card + 1
                while below in under and below != card:
                    in_the_way.append(below)
                    below = under[below]
                if below != card or not all(blame >> other & 1 for other in in_the_way):
                    stack.append((under | {card: card + 1}, down))
    return False


def test_a_position_is_lost_even_if_only_its_blamed_cards_are_ever_in_the_way():
    """This is the claim of the proof. A wrong blame breaks it far more often than a verdict."""
    rng, seen, examples = random.Random(1), Counter(), 3 * settings().max_examples
    for _ in range(examples):
        state = crowded_position(rng, "auto", "open")
        try:
            search = searched(state, 300)
        except OutOfBudget:
            continue
        if search.line is None:
            blame = search._blames[graph_of(state._kernel).key(state._table)]
            assert not can_win_with_rings(state, blame), state
            seen["blame matters"] += can_win_with_rings(state, 0)
    assert seen["blame matters"] >= examples // 10


@pytest.mark.parametrize(
    ("columns", "reserve"),
    [
        pytest.param(["QH..AH"], "KH", id="a target comes out of the reserve"),
        pytest.param(
            ["7S..2S KS..8S AH 9H..5H AS", "3H 2H KH..TH"], "4H", id="blame found after an aside"
        ),
    ],
)
def test_it_finds_wins_that_random_positions_seldom_need(columns, reserve):
    rules = "wasp columns=17,17,16 hidden=0 reserve=open"
    assert wins(position(*columns, rules=rules, reserve=reserve))


def test_the_example_in_the_proof():
    columns = "4H..AH KH..7H 5H 6H", "KS..2S", "KD..2D", "KC..AC"
    rules = "wasp columns=13,13,12,12 hidden=0 runs=stay reserve=open"
    state = position(*columns, rules=rules, reserve="AS AD")
    search, known = searched(state), winnable_positions(state, 10)
    assert list(known.values()) == [False] * 4
    assert list(search._blames.values()) == [1 << Card.parse("6H")._code] * 3


@pytest.mark.slow
def test_it_proves_a_loss_that_has_too_many_positions_to_list():
    assert solver.solve(scorpion.deal(5332, "wasp"), max_nodes=25_000).verdict == "unwinnable"
