"""Runs the command line: it parses the arguments, calls the library and prints the result.

Everything is imported when it is needed, so that --help is quick and Ctrl-C is handled from the start.
"""

import sys

from boardsim.cli.interrupts import Check, stoppable


def main(arguments: list[str] | None = None) -> None:
    """Runs the command line.

    Without `arguments` it is the whole program, and looks after Ctrl-C while the process exits.
    """

    def work(check_ctrl_c: Check) -> int:
        from boardsim.cli.program import run

        return run(sys.argv[1:] if arguments is None else arguments, check_ctrl_c)

    sys.exit(stoppable(work, until_exit=arguments is None))
