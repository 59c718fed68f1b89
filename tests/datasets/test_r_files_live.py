"""R saves generated objects, rstyle loads and saves them, and R must find them unchanged."""

from pathlib import Path

import pytest

from oracle import run_r
from rstyle import load, readRDS, save, saveRDS

pytestmark = pytest.mark.live_r

GENERATORS = Path(__file__).with_name("random_objects.R").read_text(encoding="utf-8")
FORMS = [
    'version = 3, compress = "gzip"',
    'version = 3, compress = "zstd"',
    'version = 2, compress = "bzip2"',
    'version = 3, ascii = TRUE, compress = "xz"',
    "version = 2, ascii = TRUE, compress = FALSE",
]


@pytest.mark.parametrize(("seed", "form"), list(enumerate(FORMS)))
def test_a_round_trip_through_rstyle(seed, form, tmp_path):
    paths = {name: str(tmp_path / name) for name in ("variables", "single", "ours", "our_single")}
    code = f"""
        set.seed({seed})
        objects <- setNames(replicate(200, random_data(), FALSE), paste0("v", 1:200))
        saveRDS(objects, single, {form})
        others <- not_data()
        objects <- sample(c(objects, others))
        save(list = names(objects), envir = list2env(objects), file = variables, {form})
        value("others", names(others))"""
    others = run_r(GENERATORS + code, **paths).value("others")
    with pytest.warns(UserWarning, match="is left out: it holds") as caught:
        objects = load(paths["variables"])
    assert sorted(str(warning.message).split("'")[1] for warning in caught) == sorted(others)

    compress = [True, False, "bzip2", "xz", "zstd"][seed]
    save(file=paths["ours"], compress=compress, **objects)
    saveRDS(readRDS(paths["single"]), paths["our_single"], compress=compress)
    code = """
        theirs <- readRDS(single)
        load(ours, loaded <- new.env())
        printout("changed", for (again in list(mget(names(theirs), loaded), readRDS(our_single))) {
          for (name in names(theirs)[!mapply(identical, theirs, again)]) {
            dput(list(theirs[[name]], again[[name]]))
          }
        })
        value("count", length(again))"""
    answers = run_r(code, **paths)
    assert answers.text("changed") == ""
    assert answers.value("count").item() == 200
