"""The gallery's code runs, and its pictures are there."""

import pytest

from docs.gallery.draw import FOLDER, draw, examples


def test_each_picture_has_its_code():
    assert sorted(name for _, name in examples()) == sorted(p.name for p in FOLDER.glob("*.png"))


@pytest.mark.slow
@pytest.mark.parametrize(("code", "name"), list(examples()), ids=[name for _, name in examples()])
def test_the_code_draws_a_small_file(code, name, tmp_path):
    draw(code, tmp_path / name)
    assert 2_000 < (tmp_path / name).stat().st_size < 80_000
