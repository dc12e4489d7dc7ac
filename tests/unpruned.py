"""Search with no pruning: the yardstick for the solver's soundness."""


def winnable_positions(state, max_nodes):
    """Map every position that play can reach to whether it can be won, or give None.

    To keep that small, each stands for all with its columns shuffled, once the reserve is gone.
    """
    kernel = state._kernel

    def name(table):
        return table if table[-2] else (*sorted(table[:-2]), *table[-2:])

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
