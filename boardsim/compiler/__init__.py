"""Turns plain Python functions into machine code, and caches it. This is the only code that imports numba.

numba compiles a function in three steps. It works out the *type* of every variable. It then *lowers* the function,
which means that it writes it out in the instructions of LLVM, a portable assembly language. Last, LLVM's *passes*
optimize those instructions, and make machine code of them.

    machine_code.py     is the way in: `compile_function` returns the address of a function's machine code
    dependencies.py     finds all that a function calls and reads, and hashes it
    cache.py            keeps machine code on disk under that hash
    build.py            copies each of those functions into the shape that numba needs
    lowering.py         writes short instructions for the arrays in a record
    guards.py           adds checks to users' code, so that it fails where Python would
    primitives.py       has the few operations that are written in LLVM's instructions by hand
    numba_internals.py  has the uses of numba's private parts

docs/performance.md says what each departure from plain numba gains.
"""
