"""Plain functions into machine code: the compiler, its cache and its primitives. Only this imports numba."""
