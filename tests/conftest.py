import json
import os
import signal
from types import SimpleNamespace

import pytest

from boardsim.cli import main

# Each core has a worker of its own, so threads that wait for matrix work would only take time from the others.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# A shell's background job starts with SIGINT ignored, and would pass that on to every process that a test starts.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def command(capsys):
    """Runs the command line in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(each) for each in arguments])
        out, err = capsys.readouterr()
        err = "".join(line for line in err.splitlines(keepends=True) if not line.startswith("Compiling"))
        return SimpleNamespace(status=stop.value.code, out=out, err=err, json=lambda: json.loads(out))

    return run
