"""Says where boardsim keeps a user's games, and where its cache."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Returns the folder for what a user would miss, such as saved games."""
    return Path(os.environ.get("BOARDSIM_DATA") or _usual_data_folder())


def cache_folder() -> Path:
    """Returns the folder for what is safe to delete. It raises RuntimeError for a user without a home."""
    if chosen := os.environ.get("BOARDSIM_CACHE"):
        return Path(chosen)
    if numbas_cache := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(numbas_cache, "boardsim")
    usual = platformdirs.user_cache_path("boardsim", appauthor=False)
    if usual.is_relative_to(_usual_data_folder()):  # as on Windows, where a backup of the games would take it along
        return _usual_data_folder().with_name("boardsim-cache")
    return usual


def _usual_data_folder() -> Path:
    return platformdirs.user_data_path("boardsim", appauthor=False)
