"""Traps, and the search that rests on them, against search without pruning."""

import itertools
import random
from collections import Counter

import attrs
import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st
from support import PLAIN_RULES, position
from unpruned import winnable_positions

import scorpion
from scorpion import Card, Game, State, solver, testing
from scorpion._engine.kernel import to_be_covered
from scorpion._search.budget import Budget
from scorpion._search.depth_first import AfterDeal, first_that_fits
from scorpion._search.graph import graph_of
from scorpion._search.traps import PLACED, Facts

RULES = PLAIN_RULES.map(lambda r: attrs.evolve(r, build="suit", empty="king"))
LATE = testing.end_games(RULES, max_breaks=30)


def facts_everywhere(kernel, start, ledger):
    """Give the facts of each position that can be reached."""
    key = graph_of(kernel).key
    found, stack = {(key(start), ledger.at_start): start}, [(start, ledger.at_start)]
    while stack:
        table, facts = stack.pop()
        for move in kernel.moves(table):
            after = kernel.after(table, move)
            facts_after = ledger.after(facts, table, move, after)
            if (key(after), facts_after) not in found:
                found[key(after), facts_after] = after
                stack.append((after, facts_after))
    return [(table, facts) for (_, facts), table in found.items()]


def check_against_full_search(state, known):
    kernel, graph, ledger = state._kernel, graph_of(state._kernel), Facts(state._table)
    winnable = {graph.key(table): answer for table, answer in known.items()}
    positions = facts_everywhere(kernel, state._table, ledger)
    traps = set()
    for table, facts in random.Random(0).sample(positions, min(25, len(positions))):
        position, expected = State._of(kernel, table), winnable[graph.key(table)]
        solution = solver.solve(position)
        assert solution.verdict == ("winnable" if expected else "unwinnable")
        assert (Game(position, solution.moves).result == "won") == expected
        assert not (expected and graph.is_lost(table, 64))
        if not to_be_covered(kernel, table):
            trap = AfterDeal(graph, ledger, Budget(100_000)).search(table, facts)
            assert bool(trap) != expected
            traps.add(trap)
    traps.discard(0)
    for table, facts in positions:
        assert not (winnable[graph.key(table)] and first_that_fits(traps, facts))


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 4)
@given(LATE)
def test_verdicts_are_exact_and_no_trap_fits_a_winnable_position(state):
    known = winnable_positions(state, 600)
    assume(known)
    check_against_full_search(state, known)


@pytest.mark.parametrize(
    "rules",
    [
        "scorpion",
        "scorpion hidden=0",
        "scorpion hidden=0 runs=stay",
        "scorpion hidden=0 runs=manual",
        "scorpion hidden=0 reserve=stuck",
        "scorpion hidden=0 reserve=open",
    ],
)
def test_the_same_holds_back_along_a_winning_line_and_off_it(rules):
    numbers = solver.winnable_deals(1, rules)
    for _ in range(2):
        start = scorpion.deal(next(numbers), rules)
        earliest = None
        for state in Game(start, solver.solve(start).moves).states()[::-3]:
            if not (known := winnable_positions(state, 400)):
                break
            earliest = state, known
        check_against_full_search(*earliest)


@pytest.mark.slow
def test_a_verdict_agrees_with_those_one_move_later():
    """This reaches early positions, which are beyond search without pruning."""
    seen, examples = Counter(), settings().max_examples // 5

    def solve(state):
        return solver.solve(state, max_nodes=500)

    @settings(max_examples=examples, phases=[Phase.generate])
    @given(RULES, st.integers(0, 2**32))
    def check(rules, seed):
        rng = random.Random(seed)
        # Most deals are lost, so look through several for one with a winning line.
        solutions = (solve(scorpion.deal(seed + offset, rules)) for offset in range(30))
        if not (win := next((solution for solution in solutions if solution.moves), None)):
            return
        seen["winning lines"] += 1
        for state in Game(win.state, win.moves).states()[:-1:2]:
            assert solve(state).verdict != "unwinnable"
            aside = state.play(rng.choice(state.legal_moves()))
            if solve(aside).verdict == "unwinnable":
                for move in aside.legal_moves():
                    assert solve(aside.play(move)).verdict != "winnable"
                    seen["moves after a loss"] += 1

    check()
    assert seen["winning lines"] >= examples // 4
    assert seen["moves after a loss"] >= examples // 2


def crowded_position(rng, runs="auto", reserve="anytime", spare=0, hidden=0):
    """Scatter pieces of runs over few columns, where spaces seldom come."""
    suits, width, breaks = ("CDHS", 4, 3) if runs == "stay" else ("SH", 3, 5)
    pieces = []
    for suit in suits:
        run = [rank + suit for rank in "KQJT98765432A"]
        cuts = [0, *sorted(rng.sample(range(1, 13), breaks)), 13]
        pieces += [run[start:end] for start, end in itertools.pairwise(cuts)]
    rng.shuffle(pieces)
    held_back = [piece.pop(0) for piece in pieces[:spare]]
    if runs == "stay":  # Four suits are seldom won unless most Kings start at a base.
        pieces[1:] = sorted(pieces[1:], key=lambda piece: piece[0][0] != "K")
    columns = [list(itertools.chain(*pieces[index::width])) for index in range(width)]
    if any(len({card[1] for card in column[-13:]}) == 1 and column[12:] for column in columns):
        return crowded_position(rng, runs, reserve, spare, hidden)  # That might be a finished run.
    # A face-down card must not lie under its own next card, which could then never move.
    for column in columns[:hidden]:
        if column[1:] and column[0][1] != column[1][1]:
            column[0] = f"<{column[0]}>"
    sizes = ",".join(str(len(range(index, 52 - spare, width))) for index in range(width))
    down = ",".join("1" if "<" in "".join(column) else "0" for column in columns)
    rules = f"columns={sizes} hidden={down} runs={runs} reserve={reserve}"
    return position(*map(" ".join, columns), rules=rules, reserve=" ".join(held_back))


def test_the_same_holds_where_a_king_may_have_to_leave_with_its_run():
    rng = random.Random(1)
    for _ in range(settings().max_examples // 4):
        state = crowded_position(rng)
        if known := winnable_positions(state, 600):
            check_against_full_search(state, known)


def check_kept_traps(state, known):
    """Let one search keep its traps over every position, and count what those traps prune."""
    kernel, graph, ledger = state._kernel, graph_of(state._kernel), Facts(state._table)
    winnable = {graph.key(table): answer for table, answer in known.items()}
    positions = facts_everywhere(kernel, state._table, ledger)
    ways_in = {True: {}, False: {}}
    for table, facts in positions:
        for move in graph.moves(table):
            if not to_be_covered(kernel, after := kernel.after(table, move)):
                name = graph.key(after), ledger.after(facts, table, move, after)
                ways_in[winnable[name[0]]][name] = table, facts, move

    budget = Budget(100_000)
    search = AfterDeal(graph, ledger, budget)
    traps = {search.attempt(*way) for way in ways_in[False].values()}
    assert 0 not in traps, state
    # Each visit costs a node, so the other lost positions were pruned by the traps of these.
    pruned = max(0, len(ways_in[False]) - budget.used)
    fitted = [table for table, facts in positions if first_that_fits(traps, facts)]
    assert not any(winnable[graph.key(table)] for table in fitted), state
    for way in list(ways_in[True].values())[:10]:
        assert not search.attempt(*way), state
    early = sum(bool(to_be_covered(kernel, table)) for table in fitted)
    return Counter(pruned=pruned, before_the_deal=early)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"hidden": 3, "runs": "manual"},
        {"spare": 2, "reserve": "open"},
        {"spare": 2},
        {"runs": "stay"},
    ],
    ids=str,
)
def test_kept_traps_prune_other_positions_and_only_lost_ones(options):
    rng, seen, examples = random.Random(0), Counter(), 2 * settings().max_examples
    for _ in range(examples):
        state = crowded_position(rng, **options)
        # Only a game that can still be won can show that a trap is wrong.
        if (known := winnable_positions(state, 200)) and any(known.values()):
            seen += check_kept_traps(state, known)
    assert seen["pruned"] >= examples // 10
    if state.rules.reserve != "open" and "spare" in options:
        assert seen["before_the_deal"] >= examples // 10


@pytest.mark.parametrize(
    ("columns", "reserve"),
    [
        pytest.param(
            ["3S..AS 7H..3H", "9S..4S JH 2H AH KS", "<QH> <KH> TH..8H JS"], "QS TS", id="face down"
        ),
        pytest.param(["KH..5H 2H", "AS 9S AH 4H 3H", "JS TS 8S..2S QS KS"], "", id="placed"),
        pytest.param(
            ["3H..AH 7H..5H 6S..3S 8S", "JH KH QH KS..9S", "2S AS 4H TH..8H 7S"], "", id="on Ace"
        ),
    ],
)
def test_the_reasons_for_a_king_that_random_positions_seldom_need(columns, reserve):
    rules = "columns=17,17,16 hidden=0,0,2"
    state = position(*columns, rules=rules, reserve=reserve)
    check_kept_traps(state, winnable_positions(state, 200))


def test_the_example_in_the_proof():
    state = position("KH..8H 5H 7H", "4H..AH 6H", rules="columns=26,26 hidden=0")
    five, six, seven = (1 << Card.parse(name)._code for name in ("5H", "6H", "7H"))
    ledger = Facts(state._table)
    search = AfterDeal(graph_of(state._kernel), ledger, Budget(100))
    traps = {str(m): search.attempt(state._table, ledger.at_start, m) for m in state.legal_moves()}
    assert traps == {"6H>1": five | seven | six << PLACED, "5H>2": 0}


def test_a_trap_that_holds_a_king_names_the_card_on_its_ace():
    """8H>1 pins the 5H on the AS. A trap that left the 5H out would condemn 5H>2 as well."""
    rules = "columns=26,26 hidden=0"
    state = position("KH..TH KS..AS 5H 9H", "4H..AH 8H..6H", rules=rules)
    assert solver.solve(state.play("8H>1")).verdict == "unwinnable"
    assert solver.solve(state).verdict == "winnable"
