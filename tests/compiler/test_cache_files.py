"""Which files the compile cache will load."""

import os

import pytest
from numba import config
from support import posix

from boardsim.compiler import cache


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "folders", lambda: [tmp_path])
    cache.save("digest", b"code")
    assert cache.load("digest") == b"code"
    (only,) = tmp_path.iterdir()
    return only


def test_another_users_file_is_not_loaded_even_from_a_trusted_folder(file, monkeypatch):
    monkeypatch.setattr(cache, "_trusted", lambda folder: True)
    monkeypatch.setattr(cache, "_user", lambda: file.stat().st_uid + 1)
    assert cache.load("digest") is None


@posix
@pytest.mark.parametrize("mode", [0o620, 0o602])
def test_a_file_that_others_can_write_is_replaced(file, mode):
    file.chmod(mode)
    assert cache.load("digest") is None
    cache.save("digest", b"new")
    assert cache.load("digest") == b"new"


@posix
def test_a_link_to_other_code_or_a_pipe_is_not_loaded(file):
    file.with_name(cache._name("link")).symlink_to(file)
    os.mkfifo(file.with_name(cache._name("pipe")))
    assert cache.load("link") is cache.load("pipe") is None


@pytest.mark.parametrize(
    "name",
    ["CPU_NAME", "CPU_FEATURES", "ENABLE_AVX", "LOOP_VECTORIZE", "SLP_VECTORIZE", "DISABLE_INTEL_SVML", "NRT_STATS"],
)
def test_code_from_other_numba_settings_is_not_loaded(file, monkeypatch, name):
    monkeypatch.setattr(cache, "toolchain", cache.toolchain.__wrapped__)
    assert cache.load("digest") == b"code"
    monkeypatch.setattr(config, name, not getattr(config, name))
    assert cache.load("digest") is None
