"""``scorpion solve``."""

from __future__ import annotations

import argparse
import functools

import attrs

from scorpion import Game, ScorpionError, View, sgn, solver
from scorpion._base.wording import count
from scorpion._cli import console, inputs, positions

SUMMARY = "solve a deal, a position or the end of each game, and print the result as a game"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="N|FILE", help=positions.HELP)
    inputs.add_rules(parser)
    inputs.add_max_nodes(parser)
    parser.add_argument("--max-seconds", metavar="S", type=float, help="a time limit for each")


def run(options: argparse.Namespace) -> int:
    entries = map(_fully_known, positions.read(options.source, options.rules))
    return console.print_games(entries, functools.partial(_solved, options=options))


def _fully_known(entry: Game | View | sgn.BadGame) -> Game | sgn.BadGame:
    if isinstance(entry, View):
        raise ScorpionError("the solver needs every card; for a position with ??, use hint")
    return entry


def _solved(game: Game, options: argparse.Namespace) -> Game:
    solution = solver.solve(
        game.final, max_nodes=options.max_nodes, max_seconds=options.max_seconds
    )
    why = solution.explanation
    if solution.verdict is solver.Verdict.UNKNOWN:
        why = f"undecided after {count(solution.nodes, 'position')}"
    game = game.with_tags({"Verdict": solution.verdict.value, "Explanation": why})
    if solution.moves:
        game = attrs.evolve(game, resigned=False).with_tags({"Termination": None})
    return game.extend(solution.moves)
