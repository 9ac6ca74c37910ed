"""Ctrl-C at the moments when no game is being played."""

import pytest
from support import PIG, ROOT, posix, python

PROGRAM = """
import atexit, signal, sys, time

def press(*_, **__):
    signal.raise_signal(signal.SIGINT)

def disguised():
    try:
        press()
    except KeyboardInterrupt:
        pass
    raise ImportError("initialization failed")

def dropped():
    type("Finalized", (), dict(__del__=press))()
    for _ in range(3000):
        time.sleep(0.01)
    print("It went on.", file=sys.stderr)

def on_import(module, act):
    class Finder:
        def find_spec(name, *_):
            if name == module:
                act()
    sys.meta_path.insert(0, Finder)

{moment}
from boardsim.cli import main
main()
"""
RUN = "run", PIG, "holder", "--games", 5
MOMENTS = {
    "importing Typer": ("on_import('typer', press)", RUN),
    "importing joblib": ("on_import('joblib', press)", RUN),
    "importing numba": ("on_import('numba', press)", RUN),
    "an import that makes another error of it": ("on_import('joblib', disguised)", RUN),
    "a user's file that makes another error of it": ("on_import('user', disguised)", ("list", "mine.py")),
    "generated code": ("on_import('typer', lambda: exec('press()'))", RUN),
    "a finalizer": ("on_import('typer', dropped)", RUN),
    "parsing": ("import typer.core; typer.core.TyperCommand.parse_args = press", RUN),
    "printing": ("import boardsim.cli.output as output; output.emit = press", RUN),
    "plotting": ("import matplotlib.figure as m; m.Figure.savefig = press", (*RUN, "--plot", "rates.png")),
    "exiting": ("atexit.register(press)", ("--version",)),
}


@pytest.mark.slow
@posix
@pytest.mark.parametrize(("moment", "arguments"), MOMENTS.values(), ids=list(MOMENTS))
def test_ctrl_c_gives_one_word_and_status_130(tmp_path, moment, arguments):
    (tmp_path / "mine.py").write_text("import user")
    (tmp_path / "program.py").write_text(PROGRAM.format(moment=moment))
    done = python("-m", "program", *arguments, cwd=tmp_path, PYTHONPATH=ROOT)
    lines = [line for line in done.stderr.splitlines() if not line.startswith("Compiling")]
    assert (done.returncode, lines) == (130, ["Stopped."])
    assert not list(tmp_path.glob("*rates*"))
