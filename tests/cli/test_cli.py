import json
import os
import signal
import subprocess

import pytest
from support import DEAL_5, SCORPION, WIN_OF_DEAL_5, heed_ctrl_c, posix_only

from scorpion import PRESETS, Game, sgn


def test_deal_prints_position_text(command):
    assert command("deal", 5).out == DEAL_5 + "\n"
    assert command("deal", 5, "--rules", "Wasp", "--view").out.startswith(
        "Rules: wasp\nReserve: ?? ?? ??\n"
    )


def test_rules_lists_the_presets_and_spells_one_out(command):
    listing = command("rules").out
    assert all(f"  {name} " in listing for name in PRESETS)
    spelt = command("rules", "scorpion", "empty=any").out
    assert spelt.startswith("wasp\n")
    assert "any card may go to an empty column" in spelt


def test_the_example_is_replayed_to_its_win(command):
    assert command("replay", "--example").out.endswith("Result: won after 52 moves, score 100\n")
    data = json.loads(command("replay", "--example", "--json", "--steps").out)
    assert (data["result"], data["moves"], len(data["states"])) == ("won", WIN_OF_DEAL_5, 53)


def test_steps_show_each_move_and_users_text_stays_text(command):
    run = command("replay", "-", "--steps", stdin='[A "\x1b[2J"][Deal "5"] 5H! {\x07\u202e} 9H')
    assert r"A: \u{1b}[2J" in run.out
    assert r"1. 5H>3! {\u{7}\u{202e}}" in run.out
    assert run.out.count("Reserve:") == 3


def test_replay_reports_every_bad_game_and_exits_with_1(command):
    text = '[Deal "5"] 7H>2 *\n[Deal "5"] 5H *\n[Deal "x"] *\n'
    run = command("replay", "-", stdin=text)
    assert run.status == 1
    assert [line[:16] for line in run.err.splitlines()] == ["scorpion: game 1", "scorpion: game 3"]
    assert run.out.startswith("Game 2: Deal 5")
    rows = map(json.loads, command("replay", "-", "--json", stdin=text).out.splitlines())
    assert ["error" in row for row in rows] == [True, False, True]
    assert command("replay", "-", "--game", 2, stdin=text).status == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["deal", "-1"], "'-1' is not a deal number"),
        (["deal", "5", "--rules", "wsap"], "did you mean 'wasp'"),
        (["replay", "missing.sgn"], "missing.sgn: No such file"),
        (["replay", "."], ".: "),
        (["replay", "-"], "there is no game here"),
        (["replay", "--example", "--game", "2"], "the file holds 1 game"),
        (["replay", "--example", "--html", "missing/page.html"], "missing/page.html: No such"),
    ],
)
def test_bad_input_gets_one_message_and_exits_with_1(command, arguments, message):
    run = command(*arguments)
    assert (run.status, run.err.count("\n")) == (1, 1)
    assert message in run.err


@pytest.mark.parametrize("arguments", [[], ["deal"], ["replay"], ["replay", "x", "--example"]])
def test_wrong_usage_exits_with_2(command, arguments):
    assert command(*arguments).status == 2


def test_a_page_never_replaces_its_own_game(command, tmp_path):
    path = tmp_path / "game.sgn"
    sgn.write(path, Game.new(5))
    assert command("replay", path, "--html", path).status == 1
    assert list(sgn.read(path)) == [Game.new(5)]


def test_a_console_without_suit_signs_gets_letters():
    run = subprocess.run(
        [*SCORPION, "replay", "-"],
        input='[A "♥"][Deal "5"]'.encode(),
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
    )
    assert (run.returncode, run.stderr) == (0, b"")
    assert b" TH " in run.stdout


@posix_only
def test_a_closed_pipe_gives_no_traceback():
    reading, writing = os.pipe()
    os.close(reading)
    run = subprocess.run([*SCORPION, "replay", "--example"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (run.returncode, run.stderr) == (141, b"")


@posix_only
def test_ctrl_c_gives_no_traceback():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*SCORPION, "play", "5"], preexec_fn=heed_ctrl_c, **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, b"\n")


@posix_only
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_it_declines(no_color, coloured):
    ours, theirs = os.openpty()
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    subprocess.run([*SCORPION, "replay", "--example"], stdout=theirs, env=env, check=True)
    os.write(theirs, b"END")
    shown = b""
    while not shown.endswith(b"END"):
        shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert (b"\x1b[31m" in shown) == coloured


def test_play_to_a_win(command):
    assert "You won!" in command("play", 5, stdin="\n".join(WIN_OF_DEAL_5)).out


def test_play_explains_refusals_and_goes_on(command):
    out = command("play", 5, stdin="7h>2\nxyzzy\nundo\nmoves\nhelp\nquit\n").out
    for answer in ("it needs the 8H", "not a move", "no move to undo", "9H>1 5H>3 JC>5 deal"):
        assert answer in out


def test_play_saves_and_resumes(command, tmp_path):
    path = tmp_path / "game.sgn"
    command("play", 5, "--rules", "wasp", "--save", path, stdin="5H\n9H\nu\nu\nr\nresign\nundo\n")
    assert "Resuming after 1 move" in command("play", "--save", path, stdin="deal\n").out
    assert list(sgn.read(path)) == [Game.new(5, "wasp").extend(["5H", "deal"])]


def test_play_overwrites_no_other_file(command, tmp_path):
    one, two, notes = tmp_path / "one.sgn", tmp_path / "two.sgn", tmp_path / "notes.txt"
    sgn.write(one, Game.new(6))
    sgn.write(two, [Game.new(5)] * 2)
    notes.write_text("my notes")
    for path in (one, two, notes):
        before = path.read_bytes()
        assert command("play", 5, "--save", path, stdin="5H\n").status == 1
        assert "exists already" in command("play", 5, stdin=f"save {path}\n5H\n").out
        assert path.read_bytes() == before


def test_play_keeps_a_copy_of_a_file_with_notes(command, tmp_path):
    path, typed = tmp_path / "game.sgn", 'My title\n[Deal "5"] 5H {my notes} *'
    path.write_text(typed)
    command("play", "--save", path, stdin="undo\n9H\n")
    assert [copy.read_text() for copy in tmp_path.glob("*.bak")] == [typed]


def test_play_takes_moves_as_they_are_spoken(command, tmp_path):
    path = tmp_path / "game.sgn"
    command("play", 5, "--save", path, stdin="5h 3\n9♥ on 10h\n2c to 1\nd\n")
    assert list(sgn.read(path)) == [Game.new(5).extend(["5H>3", "9H>3", "2C>1", "deal"])]


@pytest.mark.parametrize("typed", ["9h to", "9h over th"])
def test_play_quotes_what_was_typed(command, typed):
    assert f"'{typed}' is not a move" in command("play", 5, stdin=typed).out


def test_play_offers_no_moves_after_resigning(command):
    assert "5H>3" not in command("play", 5, stdin="resign\nmoves\nhint\n").out
