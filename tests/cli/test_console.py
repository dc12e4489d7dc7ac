import os
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest
from support import SCORPION, heed_ctrl_c, posix_only

from scorpion._cli import console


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
def test_a_broken_library_gets_one_line_before_the_study_starts(tmp_path, broken, error):
    package = tmp_path / "matplotlib"
    package.mkdir()
    (package / "__init__.py").touch()
    (package / broken).write_text(f"raise {error}('built for\\nanother NumPy')")
    run = subprocess.run(
        [*SCORPION, "study", "scorpion", "--deals", "1-2", "--plot", tmp_path / "rates.png"],
        capture_output=True,
        text=True,
        env={**os.environ, "PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])},
    )
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert f"cannot be imported ({error}: built for another NumPy)" in run.stderr
