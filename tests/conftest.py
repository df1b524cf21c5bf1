from functools import partial

import pytest


@pytest.fixture(autouse=True, scope="session")
def brief_training(tmp_path_factory):
    """A test that needs a strong bot asks for the effort itself."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULEWRIGHT_TRAINING", "4000")
        patch.setenv("RULEWRIGHT_BOT_CACHE", str(tmp_path_factory.mktemp("bots")))
        yield


@pytest.fixture
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def own_export_receipts(tmp_path, monkeypatch):
    monkeypatch.setattr("rulewright.workbench.export.writing.user_cache_path", lambda _: tmp_path / "cache")


@pytest.fixture
def only_the_bundled_fonts(monkeypatch):
    import typst

    monkeypatch.setattr(typst, "Fonts", partial(typst.Fonts, include_system_fonts=False))
