"""Deals into batches, batches onto workers, and results into totals, frames and files."""
