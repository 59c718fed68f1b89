"""`load` and `readRDS` on files that R wrote."""

import io
import warnings

import numpy as np
import pandas as pd
import pytest

from oracle import recorded
from rstyle import c, data, load, readRDS, sample, save, saveRDS
from rstyle.datasets import files
from rstyle.display import r_text
from tests.datasets.comparing import assert_same_frame, cells
from tests.saved import models

R = recorded(__file__, "r_files")


def r_file(name):
    return io.BytesIO(bytes.fromhex(R.value(name).item()))


def named(prefix):
    return [name.removeprefix(prefix) for name in R.names if name.startswith(prefix)]


@pytest.mark.filterwarnings("ignore:.*has columns of its own")
@pytest.mark.parametrize("name", named("rds "))
def test_an_object_prints_as_in_r(name):
    assert r_text(readRDS(r_file(f"rds {name}"))) + "\n" == R.text(f"printed {name}")


@pytest.mark.parametrize("form", named("rda "))
def test_load_keeps_types_levels_and_row_names(form, tmp_path):
    path = tmp_path / "saved.RData"
    path.write_bytes(r_file(f"rda {form}").read())
    objects = load(path)
    assert list(objects) == ["frame", "my.score"]
    assert_same_frame(objects["frame"], R.value("frame")["frame"], R.value("frame")["types"])


def test_load_assigns_variables_only_on_request():
    variables = {"other": 1}
    load(r_file("rda gzip"), variables)
    assert list(variables) == ["other", "frame", "my_score"]


def test_what_is_not_data_is_left_out_or_refused():
    with pytest.warns(UserWarning, match="'model' in the input is left out: it holds a formula"):
        assert list(load(r_file("with formula"))) == ["my.score"]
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


def test_one_unreadable_object_never_costs_the_others():
    with pytest.warns(UserWarning, match="is left out") as caught:
        objects = load(r_file("among others"))
    assert list(objects) == ["frame"]
    assert_same_frame(objects["frame"], R.value("frame")["frame"], R.value("frame")["types"])
    causes = {"fit": "'glm'", "bytes": "raw bytes", "place": "environment", "deep": "nested"}
    causes |= {
        "compiled": "function",
        "huge": "over the limit",
        "formal": "S4 or S7 object of class 'Pet'",
    }
    for warning, (name, cause) in zip(caught, causes.items(), strict=True):
        assert str(warning.message).startswith(repr(name))
        assert cause in str(warning.message)


def test_many_variables():
    objects = load(r_file("many"))
    assert {name: x.item() for name, x in objects.items()} == {f"v{k}": k for k in range(1, 1501)}


@pytest.mark.parametrize(
    ("name", "message", "shown", "expected"),
    [
        ("endless", "infinite dates", lambda d: d.isna().to_numpy().tolist(), [[0, 1], [1, 0]]),
        ("unmarked", "not utf-8", r_text, '[1] "a"     "M\\xfc"'),
        (
            "partly data",
            r"\$inner\$f is NULL.*function",
            lambda x: (x["n"].item(), x["inner"]["f"]),
            (1, None),
        ),
        ("odd column", r"\$z is left out.*complex", list, ["n"]),
        ("duration", "in mins.*'difftime'", list, [90]),
    ],
)
def test_what_is_lost_is_named(name, message, shown, expected):
    with pytest.warns(UserWarning, match=message):
        assert shown(readRDS(r_file(name))) == expected


def test_a_saved_random_stream_goes_on():
    load(r_file("workspace"), {})
    assert sample(100, 3).tolist() == R.value("next draws").tolist()


def test_a_short_form_cannot_fill_the_memory():
    with pytest.raises(ValueError, match="a sequence over the limit"):
        readRDS(r_file("huge"))


def test_a_large_file_is_measured_and_then_unpacked(monkeypatch):
    monkeypatch.setattr(files, "_UNMEASURED_BYTES", 3)
    assert readRDS(r_file("rds falling")).tolist() == [5, 4, 3, 2, 1]


@pytest.mark.parametrize(
    "name", ["rda plain", "rda ascii", "rds parts", "rds table", "among others"]
)
def test_a_damaged_file_gives_values_or_our_own_error(name):
    content, generator = files.content_of(r_file(name)), np.random.default_rng(1)
    reader = readRDS if name.startswith("rds") else load
    for _ in range(5 if name == "among others" else 200):
        damaged = bytearray(content)
        damaged[generator.integers(len(content))] = generator.choice(
            [0, 1, 2, 13, 19, 127, 254, 255]
        )
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            try:
                reader(io.BytesIO(damaged))
            except ValueError as error:
                assert str(error).startswith("the input")  # noqa: PT017


@pytest.mark.filterwarnings("ignore::rstyle.DiffersFromRWarning")
@pytest.mark.parametrize("name", models.FITS)
def test_our_own_models_survive(name, tmp_path):
    model = models.fitted(name)
    saveRDS({"model": model}, tmp_path / "model.rds")
    again = readRDS(tmp_path / "model.rds")["model"]
    assert models.described(name, again) == models.described(name, model)


def test_save_finds_the_names_of_variables(tmp_path):
    iris, my_score, word = data("iris"), 7, "text"
    save(iris, word, "my.score", list=["iris"], file=tmp_path / "a", other=c(1, 2))
    objects = load(tmp_path / "a")
    assert list(objects) == ["iris", "word", "my.score", "other"]
    pd.testing.assert_frame_equal(objects["iris"], iris)
    assert (objects["my.score"].item(), objects["word"].item()) == (my_score, word)


def test_save_at_a_prompt_without_source(tmp_path):
    exec(
        "save(flowers, file=path)", {"save": save, "flowers": data("iris"), "path": tmp_path / "a"}
    )
    assert list(load(tmp_path / "a")) == ["flowers"]


def test_what_cannot_be_saved_leaves_the_old_file(tmp_path):
    (path := tmp_path / "a").write_text("old")
    with pytest.raises(ValueError, match="pass it as name=value"):
        save(c(1, 2), file=path)
    with pytest.raises(ValueError, match="no variable 'absent'"):
        save("absent", file=path)
    with pytest.raises(TypeError, match="only data, lists and models"):
        saveRDS([c(1, 2), len], path)
    assert path.read_text() == "old"


def test_a_variable_that_has_a_functions_name_also_gets_an_underscore(tmp_path):
    save(data=1, __name__=2, file=tmp_path / "a")
    variables = {"data": data}
    with pytest.warns(UserWarning, match="Python keeps __name__"):
        load(tmp_path / "a", variables)
    assert {name: x.item() for name, x in variables.items()} == {"data": 1, "data_": 1}
