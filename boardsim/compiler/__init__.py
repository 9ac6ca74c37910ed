"""Compiles plain functions to machine code, and caches it. Only this package imports numba."""
