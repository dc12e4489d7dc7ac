"""``scorpion solve``."""

from __future__ import annotations

import argparse
import functools

import attrs

from scorpion import Game, solver
from scorpion._cli import console, inputs, positions

SUMMARY = "solve a deal, a position or the end of each game, and print the result as a game"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="N|FILE", help=positions.HELP)
    inputs.add_rules(parser)
    inputs.add_max_nodes(parser)
    parser.add_argument("--max-seconds", metavar="S", type=float, help="a time limit for each")


def run(options: argparse.Namespace) -> int:
    entries = positions.read(options.source, options.rules)
    return console.print_games(entries, functools.partial(_solved, options=options))


def _solved(game: Game, options: argparse.Namespace) -> Game:
    solution = solver.solve(
        game.final, max_nodes=options.max_nodes, max_seconds=options.max_seconds
    )
    game = game.with_tags({"Verdict": solution.verdict.value})
    if solution.verdict is solver.Verdict.WINNABLE:
        return attrs.evolve(game, resigned=False).extend(solution.moves)
    comment = solution.explanation or f"undecided after {console.count(solution.nodes, 'position')}"
    return game.annotate(comment=comment) if game.moves else game.with_comment(comment)
