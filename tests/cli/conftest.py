import pytest


@pytest.fixture(autouse=True)
def _in_a_temporary_folder(tmp_path, monkeypatch):
    """The prompt saves typed cards in the current folder."""
    monkeypatch.chdir(tmp_path)
