"""The cache of compiled code, tried on a function that compiles in a moment."""

import errno
import os
import tempfile

import numba
import pytest

from rulewright.engine.vm import jit

pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="Nothing is compiled.")


def double(number):
    return 2 * number


def compiled():
    return jit.entry_point(numba.int64(numba.int64), "a test")(double)


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_truncated_cache_file_heals_itself(suffix, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(jit, "user_cache_path", lambda name: tmp_path)
    compiled()
    assert "Compiling a test" in capsys.readouterr().err
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    assert compiled()(21) == 42
    capsys.readouterr()
    assert compiled().stats.cache_hits
    assert capsys.readouterr().err == ""


def refuse_writes(monkeypatch, number):
    """File modes would not stop root, who runs the tests in many containers."""

    def refuse(*args, **kwargs):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, "access", lambda *args: False)
    monkeypatch.setattr(os, "replace", refuse)
    if number == errno.EROFS:
        monkeypatch.setattr(tempfile, "TemporaryFile", refuse)


def test_a_warm_cache_is_used_though_it_is_read_only(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(jit, "user_cache_path", lambda name: tmp_path)
    compiled()
    capsys.readouterr()
    refuse_writes(monkeypatch, errno.EROFS)
    assert compiled().stats.cache_hits and capsys.readouterr().err == ""


@pytest.mark.parametrize("is_damaged", [False, True])
@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS])
def test_a_cache_that_cannot_be_written_gives_a_warning(number, is_damaged, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(jit, "user_cache_path", lambda name: tmp_path)
    if is_damaged:
        compiled()
        next(tmp_path.rglob("*.nbi")).write_bytes(b"")
        capsys.readouterr()
    refuse_writes(monkeypatch, number)
    assert compiled()(21) == 42
    told = capsys.readouterr().err
    assert (
        told.count("Compiling a test") == 1 and f"cannot write in {tmp_path}: {os.strerror(number)}" in told
    )


def test_an_edit_compiles_again_only_what_it_is_part_of(monkeypatch):
    from rulewright.engine.bots.dealing import permuting
    from rulewright.engine.vm import interpreter, questions

    def folders():
        return [jit.cache_folder(entry.py_func) for entry in (interpreter.run, permuting.deal_again)]

    before = folders()
    monkeypatch.setattr(permuting, "MOST_DEALS", permuting.MOST_DEALS + 1)
    after = folders()
    assert after[0] == before[0] and after[1] != before[1]
    monkeypatch.setattr(questions, "DONE", 1)
    assert folders()[0] != before[0]
