"""Search with no pruning: the yardstick for the solver's soundness."""

import heapq


def winnable_positions(state, max_nodes):
    """Map every position that play can reach to whether it can be won, or give None.

    Once the reserve is gone, each stands for all with its columns or its cells shuffled.
    """
    kernel, width = state._kernel, len(state.columns)

    def name(table):
        return table if table[-2] else (*sorted(table[:width]), *sorted(table[width:-2]), table[-1])

    tables, parents, stack = {name(state._table): state._table}, {}, [state._table]
    while stack:
        table = stack.pop()
        if len(tables) > max_nodes:
            return None
        for move in kernel.moves(table):
            after = kernel.play(table, move)
            parents.setdefault(name(after), []).append(name(table))
            if name(after) not in tables:
                tables[name(after)] = after
                stack.append(after)
    won = [key for key, table in tables.items() if kernel.is_won(table)]
    winnable = set(won)
    while won:
        fresh = set(parents.get(won.pop(), ())) - winnable
        winnable |= fresh
        won += fresh
    return {table: key in winnable for key, table in tables.items()}


def winning_line(state, max_nodes):
    """Try every move, best score first. Give the positions along a win, or none if none came."""
    kernel, start = state._kernel, state._table
    parents, frontier = {start: None}, [(0, 0, start)]
    while frontier and len(parents) < max_nodes:
        table = heapq.heappop(frontier)[-1]
        if kernel.is_won(table):
            line = [table]
            while parents[line[-1]]:
                line.append(parents[line[-1]])
            return line[::-1]
        for move in kernel.moves(table):
            if (after := kernel.play(table, move)) not in parents:
                parents[after] = table
                heapq.heappush(frontier, (-kernel.score(after), len(parents), after))
    return []


def reachable(state, max_nodes, allowed=lambda state, move: True):
    """Return every state that a house rule lets play reach, or None if there are too many."""
    found, stack = {state}, [state]
    while stack and len(found) <= max_nodes:
        state = stack.pop()
        fresh = {state.play(move) for move in state.legal_moves() if allowed(state, move)} - found
        found |= fresh
        stack += fresh
    return None if stack else found
