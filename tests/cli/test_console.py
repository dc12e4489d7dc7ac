import errno
import io
import os
import signal
import subprocess
import sys
import types
from types import SimpleNamespace
from unittest import mock

import pytest
from support import SCORPION, heed_ctrl_c, posix_only

from scorpion import solver
from scorpion._cli import console, main, replay


def test_a_console_without_suit_signs_gets_letters():
    run = subprocess.run(
        [*SCORPION, "replay", "-"],
        input='[A "♥"][Deal "5"]'.encode(),
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
    )
    assert (run.returncode, run.stderr) == (0, b"")
    assert b" TH " in run.stdout


@pytest.fixture
def windows(monkeypatch):
    """Make the command, and nothing else, believe that it runs on Windows."""
    fake = SimpleNamespace(platform="win32")
    for name in ("stdin", "stdout", "stderr"):
        setattr(fake, name, io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
    monkeypatch.setattr("scorpion._cli.sys", fake)
    monkeypatch.setattr(console, "sys", fake)
    monkeypatch.setitem(sys.modules, "colorama", mock.Mock())
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    return fake


def test_pipes_on_windows_are_utf_8(windows):
    console.prepare()
    assert {s.encoding for s in (windows.stdin, windows.stdout, windows.stderr)} == {"utf-8"}


def test_redirected_output_keeps_every_letter():
    text = '[Player "Łukasz"][Deal "5"] *\n[Deal "Ł"]'
    run = subprocess.run([*SCORPION, "replay", "-"], input=text.encode(), capture_output=True)
    assert "Player: Łukasz" in run.stdout.decode()
    assert "Ł" in run.stderr.decode()


def test_a_piped_move_may_have_a_suit_sign():
    run = subprocess.run([*SCORPION, "play", "5"], input="5♥>3\n".encode(), capture_output=True)
    assert b"1 move, score" in run.stdout


@pytest.mark.parametrize(
    "arguments", ["replay --example", "replay --example --steps", "solve 5", "play 5"]
)
def test_a_closed_pipe_gives_no_traceback(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    pipes = {"stdin": subprocess.PIPE, "stdout": writing, "stderr": subprocess.PIPE}
    with subprocess.Popen([*SCORPION, *arguments.split()], **pipes) as process:
        os.close(writing)
        # stdin stays open, so play has to notice the pipe by itself.
        assert (process.wait(timeout=60), process.stderr.read()) == (141, b"")


@pytest.mark.parametrize(
    ("filename", "status", "message"), [(None, 141, b""), ("a?", 1, b"scorpion: a?: Invalid")]
)
def test_windows_tells_a_closed_pipe_from_a_bad_file_name(windows, filename, status, message):
    with mock.patch.object(replay, "run", side_effect=OSError(errno.EINVAL, "Invalid", filename)):
        assert main(["replay", "--example"]) == status
    assert windows.stderr.buffer.getvalue().strip() == message


@posix_only
def test_ctrl_c_gives_no_traceback():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*SCORPION, "play", "5"], preexec_fn=heed_ctrl_c, **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        # This closes stdin, since a signal that comes just before a read does not interrupt it.
        _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (130, b"\n")


@pytest.mark.parametrize(
    ("is_terminal", "term", "no_color", "coloured"),
    [
        (True, "xterm", "", True),
        (True, "xterm", "1", False),
        (True, "dumb", "", False),
        (False, "xterm", "", False),
    ],
)
def test_a_terminal_gets_colour_unless_it_declines(command, is_terminal, term, no_color, coloured):
    with (
        mock.patch.object(sys.stdout, "isatty", return_value=is_terminal),
        mock.patch.dict(os.environ, TERM=term, NO_COLOR=no_color),
    ):
        assert ("\x1b[31m" in command("replay", "--example").out) == coloured


@pytest.mark.parametrize(("platform", "expected"), [("win32", 1), ("linux", 0), ("darwin", 0)])
def test_only_a_windows_console_is_switched_to_colour(capsys, monkeypatch, platform, expected):
    calls = []
    colorama = SimpleNamespace(just_fix_windows_console=lambda: calls.append(platform))
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "colorama", colorama)
        patch.setattr(sys, "platform", platform)
        console.prepare()
    assert len(calls) == expected


@pytest.mark.parametrize("error", ["ImportError", "AttributeError", "ValueError"])
@pytest.mark.parametrize("broken", ["__init__.py", "figure.py"])
def test_a_broken_library_gets_one_line_before_the_study_starts(
    command, monkeypatch, tmp_path, broken, error
):
    package = tmp_path / "matplotlib"
    package.mkdir()
    (package / "__init__.py").touch()
    (package / broken).write_text(f"raise {error}('built for\\nanother NumPy')")
    monkeypatch.syspath_prepend(tmp_path)
    with mock.patch.dict(sys.modules):
        for name in ("matplotlib", "matplotlib.figure"):
            sys.modules.pop(name, None)
        run = command("study", "scorpion", "--deals", "1-2", "--plot", tmp_path / "rates.png")
    assert (run.status, run.out, run.err.count("\n")) == (1, "", 1)
    assert f"cannot be imported ({error}: built for another NumPy)" in run.err


def test_long_work_shows_its_progress_on_a_terminal(capsys, monkeypatch):
    clock = iter(range(0, 100, 2))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(console, "time", types.SimpleNamespace(monotonic=lambda: next(clock)))
    with console.showing_progress():
        next(solver.winnable_deals(4))
    assert "\rtrying deal 4...\rtrying deal 5..." in capsys.readouterr().err
