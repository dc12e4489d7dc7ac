import os
import signal
import subprocess

import pytest
from support import SCORPION, heed_ctrl_c, posix_only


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
