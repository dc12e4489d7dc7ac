import copy
import itertools
import pickle

import attrs
import pytest
from support import WIN_OF_DEAL_5, position, texts

import scorpion
from scorpion import Annotation, Game, IllegalMoveError, ScorpionError, Variation, sgn

OPENING = Game.new(5).extend(WIN_OF_DEAL_5[:3])
ENDLESS = position("KH..4H", reserve="AH 2H 3H")


def idle_moves(count):
    return list(itertools.islice(itertools.cycle(["KH>2", "KH>1"]), count))


@pytest.fixture(scope="module")
def with_room_for_32():
    return Game(ENDLESS, idle_moves(100_000 - 32))


def nested(depth):
    line = Variation(["KH>3"])
    for _ in range(depth - 1):
        line = Variation(["KH>3"], annotations=[Annotation(variations=[line])])
    return line


def test_a_game_records_full_moves_for_short_forms():
    game = Game.new(5).extend(["5H", "9H>TH"])
    assert texts(game.moves) == "5H>3 9H>3"
    assert game.states() == (game.start, game.start.play("5H>3"), game.final)


def test_undo_drops_the_last_move_with_its_annotations():
    assert OPENING.play("JC>5").annotate(comment="hm", mark="?").undo() == OPENING
    with pytest.raises(ScorpionError, match="no move to undo"):
        Game.new(5).undo()


def test_a_resigned_game_takes_no_move():
    assert OPENING.resign().result == "resigned"
    with pytest.raises(IllegalMoveError, match="it is resigned"):
        OPENING.resign().play("JC>5")


def test_a_finished_game_cannot_be_resigned():
    won = Game.new(5).extend(WIN_OF_DEAL_5)
    for resign in (won.resign, lambda: attrs.evolve(won, resigned=True)):
        with pytest.raises(IllegalMoveError, match="it is won"):
            resign()


def test_tags_neither_leak_nor_count_their_order():
    given = {"Event": "Lunch", "Player": "me"}
    game = Game(OPENING.start, tags=given)
    given["Event"] = "changed"
    with pytest.raises(TypeError):
        game.tags["Event"] = "changed"
    twin = Game(OPENING.start, tags={"Player": "me", "Event": "Lunch"})
    assert (twin, hash(twin)) == (game, hash(game))
    assert list(game.with_tags({"Event": None, "Site": "home"}).tags) == ["Player", "Site"]


def test_a_set_up_position_is_not_its_deal_number():
    assert Game(scorpion.deal(5)).deal_number is None
    assert Game(scorpion.deal(5)) != Game.new(5)


def test_annotating_adds_and_a_mark_replaces_a_mark():
    game = OPENING.annotate(1, mark=14).annotate(1, mark="?").annotate(-2, mark="!", comment="yes")
    game = game.annotate(1, variation=["JC", "deal"]).with_comment("easy")
    assert "{easy} 1. 5H>3 2. 9H>3! $14 {yes} (2. JC>5 3. deal) 3. 2C>1 *" in sgn.dumps(game)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Game(5), "starts from a State"),
        (lambda: Game(OPENING.start, deal_number=6), "is not deal 6"),
        (
            lambda: Game(OPENING.start, annotations=[Annotation(glyphs=[1])]),
            "cannot go with 0 moves",
        ),
        (lambda: OPENING.extend("deal"), "must be a list"),
        (lambda: OPENING.with_tags({"deal": "6"}), "is derived"),
        (lambda: OPENING.with_tags({"My tag": ""}), "one word"),
        (lambda: OPENING.with_tags({"Round": 1}), "must be text"),
        (lambda: OPENING.with_tags({"A": "", "a": ""}), "given twice"),
        (lambda: OPENING.annotate(3, comment=""), "from -3 to 2"),
        (lambda: OPENING.annotate(mark="!!!"), "is not a mark"),
        (lambda: OPENING.annotate(comment=5), "must each be a str"),
        (lambda: OPENING.annotate(variation=[]), "at least one move"),
        (lambda: OPENING.annotate(variation=Variation(["7H>2"])), "7H cannot go on 6D"),
        (lambda: OPENING.with_comment("x" * 2**24), "16 MB"),
        (lambda: Annotation(glyphs=[10**9]), "from 0 to 999,999,999"),
        (lambda: nested(33), "32 deep"),
        (lambda: Game(ENDLESS, itertools.cycle(["KH>2", "KH>1"])), "100,000 moves"),
    ],
)
def test_an_invalid_game_cannot_be_built(make, message):
    with pytest.raises(ScorpionError, match=message):
        make()


@pytest.mark.slow
def test_a_game_at_the_limits_compares_hashes_pickles_prints_and_is_read_back(with_room_for_32):
    game = with_room_for_32.annotate(0, variation=nested(32))
    (read,) = sgn.loads(sgn.dumps(game))
    assert read == game == pickle.loads(pickle.dumps(game))
    assert hash(read) == hash(game)
    assert repr(game).count("Variation(") == 32
    assert copy.deepcopy(game.annotations[0]) == game.annotations[0]
    for full in (game, read):
        with pytest.raises(ScorpionError, match="100,000 moves"):
            full.play("KH>2")


def test_tag_names_are_replaced_in_any_letter_case():
    assert OPENING.with_tags({"Event": "a"}).with_tags({"event": "b"}).tags == {"Event": "b"}


def test_evolve_can_shorten_a_game_that_would_lose_no_annotation():
    game = Game.new(5).extend(["5H>3", "9H>3"])
    assert attrs.evolve(game, moves=game.moves[:1]) == game.undo()
    with pytest.raises(ScorpionError, match="2 annotations cannot go with 1 move"):
        attrs.evolve(game.annotate(mark="!"), moves=game.moves[:1])


def test_a_variation_counts_towards_the_limit_on_moves(with_room_for_32):
    full = with_room_for_32.extend(idle_moves(32))
    with pytest.raises(ScorpionError, match="100,000 moves"):
        full.annotate(0, variation=nested(1))
