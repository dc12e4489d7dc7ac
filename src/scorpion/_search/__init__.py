"""The searches that the solver and the adviser share, with a proof for each shortcut.

Start at ``verdicts.search``. It runs the deadlock test, which proves most losses at once, and then
the search that suits the rules. shortcuts.py lists the rules that each proof covers, and graph.py
turns on only the shortcuts that apply. docs/glossary.md defines the terms.

Call rules *simple* if they have one deck, four suits, ``build=suit``, no cells, no ``wrap``, no
refills and no house rule. There are three cases:

1. Simple rules with ``empty=king``, such as ``scorpion`` and ``three-blind-mice``
   (``Graph.moves_once``). single_move/ has a faster deadlock test, and a depth-first search that
   remembers *traps*: small sets of facts that prove a position lost.
2. Simple rules with ``empty=any``, such as ``wasp`` (``Graph.backjumps``). The main search is
   backjumping.py.
3. All other rules, such as ``scorpion-tail``, ``two-suit`` and ``scorpion-head``. The main search
   is best_first.py. If each card has only one target, as in ``scorpion-head``, exhaustive.py takes
   over after 100,000 positions.

In cases 2 and 3 the deadlock test is deadlock.py, and scouts.py alternates the main search with
*scouts*: short, randomly varied searches for a quick win. If no win comes early, it also runs
scarcity.py, a stronger deadlock test, under the rules that this test covers.

A house rule always means case 3. The deadlock tests still apply, but every allowed move is tried,
and positions that differ in the order of their columns or cells no longer count as one.

After the verdict, under any rules:

- tidy.py removes needless moves from a win, and why_lost.py explains a loss.
- For ``best_score=True``, if no win was found, best_score.py searches for the highest score. Its
  upper bound comes from score_bound.py.
- For ``shortest=True``, shortest.py searches for a shorter win. Its lower bound comes from
  moves_needed.py. In case 1, single_move/fewest_kings.py takes over once no deal is to come.
"""
