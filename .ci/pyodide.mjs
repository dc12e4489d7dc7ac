// Runs a user's program and the command under Pyodide, from a folder that pip installed into.
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/installed", process.cwd());
pyodide.runPython(`
import sys
sys.path.insert(0, "/installed")
import typed_program
from scorpion._cli import main
for command in ("replay --example", "solve 3 --rules two-suit", "hint 5 --effort 100",
                "deal 40000 --difficulty easy", "study wasp --deals 1-3"):
    assert main(command.split()) == 0, command
`);
console.log(`Pyodide ${pyodide.version} ran it all`);
