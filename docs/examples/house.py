"""A house rule for wasp: only Kings and Queens may fill an empty column."""

from scorpion import Move, Rank, State, Transfer


def queens(state: State, move: Move) -> bool:
    if isinstance(move, Transfer) and not state.columns[move.column].up:
        return move.card.rank >= Rank.QUEEN
    return True
