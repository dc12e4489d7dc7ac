"""Measure the longest wait for advice under the largest rules, from the deal to a win."""

import time

from peers import new_parser, size, soliterm_step_seconds

import scorpion
from scorpion import coach, solver

LOOSE = "suits=1 empty=any runs=stay cells=4"
RULES = [
    f"double-scorpion {LOOSE}",
    f"decks=4 columns={','.join(['13'] * 16)} hidden=3,3,3,3{',0' * 12} {LOOSE}",
]


def main():
    parser = new_parser(__doc__)
    parser.add_argument(
        "--every", type=int, default=size(10, 1000), metavar="N", help="time every Nth position"
    )
    args = parser.parse_args()
    step = soliterm_step_seconds()
    for rules in RULES:
        start = scorpion.deal(1, rules)
        states = scorpion.Game(start, solver.solve(start).moves).states()
        views = [state.view() for state in (*states[:: args.every], *states[-size(8, 2) :])]
        for advise in (coach.dead_end, coach.suggest):
            seconds = []
            for view in views:
                began = time.process_time()
                advise(view)
                seconds.append(time.process_time() - began)
            most = f"{max(seconds) / step:.0f} soliterm steps ({max(seconds) * 1000:.0f} ms)"
            print(f"{start.rules.decks} decks, {advise.__name__} on {len(views)} views: {most}")


if __name__ == "__main__":
    main()
