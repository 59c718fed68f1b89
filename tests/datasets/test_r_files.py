"""`load` and `readRDS` on files that R wrote."""

import io

import pytest

from oracle import recorded
from rstyle import load, readRDS
from rstyle.display import r_text
from tests.datasets.comparing import assert_same_frame, cells

R = recorded(__file__, "r_files")


def r_file(name):
    return io.BytesIO(bytes.fromhex(R.value(name).item()))


def named(prefix):
    return [name.removeprefix(prefix) for name in R.names if name.startswith(prefix)]


@pytest.mark.parametrize("name", named("rds "))
def test_an_object_prints_as_in_r(name):
    assert r_text(readRDS(r_file(f"rds {name}"))) + "\n" == R.text(f"printed {name}")


@pytest.mark.parametrize("form", named("rda "))
def test_load_keeps_types_levels_and_row_names(form, tmp_path):
    path = tmp_path / "saved.RData"
    path.write_bytes(r_file(f"rda {form}").read())
    objects = dict(load(path))
    assert list(objects) == ["frame", "my.score"]
    assert_same_frame(objects["frame"], R.value("frame")["frame"], R.value("frame")["types"])


def test_load_assigns_variables_only_on_request():
    variables = {"other": 1}
    load(r_file("rda gzip"), variables)
    assert list(variables) == ["other", "frame", "my_score"]


def test_what_is_not_data_is_left_out_or_refused():
    with pytest.warns(UserWarning, match="'model' in the input is left out: it holds a formula"):
        assert load(r_file("with formula")).keys() == ["my.score"]
    with pytest.raises(ValueError, match="holds a formula"):
        readRDS(r_file("only formula"))


def test_each_reader_names_the_other_for_its_files():
    with pytest.raises(ValueError, match=r"read it with load\(\)"):
        readRDS(r_file("rda gzip"))
    with pytest.raises(ValueError, match=r"read it with readRDS\(\)"):
        load(r_file("rds frame"))


@pytest.mark.parametrize("reader", [load, readRDS])
@pytest.mark.parametrize(
    "content", [b"", b"a,b\n1,2\n", r_file("rda gzip").read(90), r_file("rda plain").read(300)]
)
def test_another_or_a_truncated_file(reader, content):
    with pytest.raises(ValueError, match="not an intact file"):
        reader(io.BytesIO(content))


def test_long_integers():
    assert cells(readRDS(r_file("long integers")).id) == [-1, None]
