"""The cache of compiled code, tried on a function that compiles in a moment."""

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
