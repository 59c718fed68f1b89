import sys
from pathlib import Path

import pytest

from rstyle.lessons.comparison import in_r


@pytest.fixture
def install(tmp_path, monkeypatch):
    for variable in "PATH", "PROGRAMFILES", "LOCALAPPDATA":
        monkeypatch.setenv(variable, str(tmp_path / variable))
    monkeypatch.setattr(in_r, "_MACOS_FOLDERS", [str(tmp_path / "framework")])

    def install(folder):
        program = tmp_path / folder / ("Rscript.exe" if sys.platform == "win32" else "Rscript")
        program.parent.mkdir(parents=True)
        program.touch(mode=0o755)
        return program

    return install


def test_the_path_comes_first_and_then_the_newest_installation(install):
    assert in_r.find_rscript() is None
    for folder in [
        "framework",
        "PROGRAMFILES/R/R-4.9.1/bin",
        "LOCALAPPDATA/Programs/R/R-4.10.0/bin",
        "PROGRAMFILES/R/R-5.0.0/bin",
        "PATH",
    ]:
        assert install(folder) == Path(in_r.find_rscript())
