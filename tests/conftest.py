import pytest


@pytest.fixture
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def own_export_receipts(tmp_path, monkeypatch):
    monkeypatch.setattr("rulewright.workbench.export.writing.user_cache_path", lambda _: tmp_path / "cache")
