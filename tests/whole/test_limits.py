"""Each limit is refused by name within 2 GB of address space, and the manual states its value."""

import json
import re
import sys

import pytest

from rstyle import data, data_frame, paste, prp, rpart, rpart_control, seq
from rstyle.runtime import limits
from tests.models.examples import MODELS, differs_from_r, fitted_model
from tests.processes import ROOT, run_python

LIMITS = {name: limit for name, limit in vars(limits).items() if isinstance(limit, limits.Limit)}

# The limit, a call that passes it, and the cause that the message must name.
REFUSALS = [
    ("FORMULA_LENGTH", 'rpart("y ~ x" + " + x" * 10**6, people(50))', "the formula"),
    ("FORMULA_NESTING", 'rpart("y ~ " + "(" * 9999 + "x" + ")" * 9999, people(50))', "the formula"),
    ("FORMULA_NESTING", 'svm("y ~ " + "-" * 9999 + "x", people(50))', "the formula"),
    ("FORMULA_TERMS", 'rpart("V1 ~ " + "+".join("." * 99), wide(5000))', "the formula"),
    ("FORMULA_PRODUCTS", 'svm("V1 ~ .^2", wide(5000))', "fewer interactions"),
    ("FORMULA_PRODUCTS", 'svm("V1 ~ .^30", wide(60))', "fewer interactions"),
    (
        "FORMULA_PRODUCTS",
        'svm("V1 ~ " + "*".join(wide(40).columns), wide(40))',
        "fewer interactions",
    ),
    ("INTERACTION_ORDER", 'svm("V1 ~ " + ":".join(wide(60).columns), wide(60))', "an interaction"),
    ("FORMULA_RANGE", 'rpart("y ~ I(x %in% 1:1e12)", people(50))', "1:1e+12"),
    ("SPLIT_LEVELS", 'rpart("y ~ .", people(31))', "'id'"),
    ("SPLIT_LEVELS", 'rpart("y ~ .", people(100_000))', "~ . - id"),
    ("SPLIT_LEVELS", 'rpartXse("y ~ .", people(100_000))', "~ . - id"),
    ("SPLIT_SUBSETS", 'rpart("y ~ .", people(300, ids=28))', "'id', with its 28 levels"),
    ("SPLIT_SUBSETS", 'tune_rpart("y ~ .", data=people(300, ids=28), cp=0.1)', "Merge levels"),
    ("TREE_CLASSES", 'rpart("id ~ .", people(100_000))', "'id'"),
    ("LETTERED_LEVELS", 'tree("y ~ .", people(100_000))', "~ . - id"),
    ("SEARCHED_LEVELS", 'tree("y ~ .", people(300, ids=28))', "every subset"),
    ("ENSEMBLE_TREES", 'boosting("y ~ x", people(50), mfinal=1e9)', "the ensemble"),
    ("ENSEMBLE_ROWS", 'boosting("y ~ x", people(100_000), mfinal=5000)', "fewer trees"),
    ("FOREST_LEVELS", 'randomForest("y ~ factor(id)", people(100_000))', "'factor(id)'"),
    ("FOREST_TREES", 'randomForest("y ~ x", people(50), ntree=1e9)', "the forest"),
    ("FOREST_CELLS", 'randomForest("y ~ x", people(100_000), proximity=True)', "proximities"),
    ("DISCRIMINANT_CLASSES", 'lda("id ~ x", people(100_000))', "the response"),
    ("SVM_CLASSES", 'svm("id ~ .", people(100_000))', "'id'"),
    ("SVM_DECISION_VALUES", 'svm("y ~ x", people(10_000, classes=500))', "fitted=False"),
    ("DESIGN_LEVELS", 'svm("y ~ .", people(100_000))', "y ~ . - id"),
    ("DESIGN_LEVELS", 'svm("x ~ .", people(100_000))', "y ~ . - id"),
    ("DESIGN_CELLS", 'svm("x ~ .", people(100_000, ids=4000))', "y ~ . - id"),
    (
        "DESIGN_CELLS",
        'predict(naiveBayes("id ~ y", people(30_000)), people(30_000), type="raw")',
        "rows",
    ),
    ("UNPACKED_BYTES", "read_csv(io.BytesIO(gzip.compress(bytes(10**7)) * 999))", "with gzip"),
    ("SAVED_OBJECTS", "readRDS(r_file([19, 3 * 10**6] + [254] * 3 * 10**6))", "the input"),
    ("SAVED_NESTING", "readRDS(r_file([19, 1] * 10**6))", "the input"),
    ("POLYNOMIAL_LEVELS", 'svm("x ~ y + ordered(id)", people(96))', "'ordered(id)'"),
    ("TABLE_CELLS", 'naiveBayes("y ~ .", people(100_000, classes=1000))', "'id'"),
    ("EXACT_TABLES", "fisher_test(matrix(rep(50, 36), 6))", "chisq_test"),
    ("TABLE_CELLS", "table(people(100_000))", "different values"),
    ("TABLE_CELLS", "table(guess=rnorm(100_000), truth=rnorm(100_000))", "'guess'"),
    ("TABLE_CELLS", "expand_grid(a=seq(1, 10**4), b=seq(1, 10**4))", "the grid"),
    ("TABLE_CELLS", "confusionMatrix(people(20_000).id, people(20_000).id)", "classes"),
    ("EXACT_RANKS", "wilcox_test(seq(1, 10**5), exact=True)", "exact=False"),
    (
        "TUNING_GRID",
        'tune_svm("y ~ x", data=people(50), cost=seq(1, 10**5), gamma=seq(1, 10**5))',
        "fewer values",
    ),
    (
        "TUNING_FITS",
        'tune_svm("y ~ x", data=people(50), cost=1, tunecontrol=tune_control(nrepeat=10**6))',
        "fewer candidates",
    ),
    (
        "RESAMPLED_ROWS",
        'tune(svm, "y ~ x", data=people(10**5), tunecontrol=tune_control(cross=10**5))',
        "lower cross",
    ),
    ("DESIGN_LEVELS", 'tune_svm("y ~ .", data=people(100_000), cost=c(1, 2))', "y ~ . - id"),
    ("SPLIT_LEVELS", 'tune_rpart("y ~ .", data=people(100_000), cp=c(0, 0.1))', "~ . - id"),
    ("VECTOR_LENGTH", "seq(1, 1e12)", "the sequence"),
    ("VECTOR_LENGTH", "rep(1, 1e12)", "rep()"),
    ("VECTOR_LENGTH", "matrix(0, 10**6, 10**6)", "the matrix"),
    ("VECTOR_LENGTH", "rnorm(1e12)", "the result"),
    ("VECTOR_LENGTH", "sample(1e12)", "the sample"),
    ("SAMPLE_POPULATION", "sample(1e16, 1)", "the population"),
    ("PADDED_CELLS", r'read_csv(text="a," * 50_000 + "a\n" + "1\n" * 50_000)', "far too long"),
    ("PICTURE_PANELS", "pairs(wide(500))", "fewer columns"),
    ("PICTURE_PANELS", "par(mfrow=c(1000, 1000))", "mfrow"),
    ("PICTURE_PIXELS", 'png("big.png", 800, 600, units="in", res=300)', "units="),
    ("PICTURE_BARS", "barplot(people(100_000).x)", "table()"),
    ("PICTURE_BARS", "hist(people(50).x, breaks=10**9)", "breaks"),
    ("PICTURE_BARS", 'boxplot("x ~ id", people(100_000))', "id"),
]

CAPPED = """
import gzip, io, json, resource, warnings
resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))

import numpy as np, pandas as pd
from rstyle import *

def people(rows, classes=3, ids=10**9):
    numbers = np.arange(rows)
    return pd.DataFrame(dict(
        id=[f"p{number}" for number in (numbers % ids).tolist()],
        x=numbers / 7,
        y=pd.Categorical(numbers % classes),
    ))

def r_file(words):
    return io.BytesIO(b"X\\n" + np.array([2, 0, 0, *words], ">i4").tobytes())

def wide(columns):
    return as_data_frame(matrix(seq(1, 3 * columns), 3))

warnings.simplefilter("error", UserWarning)
messages = {}
def attempt(code, call):
    try:
        call()
        messages[code] = "no error"
    except Exception as error:
        messages[code] = f"{type(error).__name__}: {error}"
"""


@pytest.fixture(scope="session")  # A worker may leave this module and come back.
def messages(tmp_path_factory):
    attempts = "".join(f"attempt({code!r}, lambda: {code})\n" for _, code, _ in REFUSALS)
    script = f"{CAPPED}\n{attempts}print(json.dumps(messages))"
    # BLAS reserves address space for each core, and Arrow's own allocator a gigabyte, unused.
    settings = {"OPENBLAS_NUM_THREADS": "1", "ARROW_DEFAULT_MEMORY_POOL": "system"}
    output = run_python(script, cwd=tmp_path_factory.mktemp("capped"), **settings)
    return json.loads(output)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
@pytest.mark.parametrize(("name", "code", "cause"), REFUSALS, ids=[row[0] for row in REFUSALS])
def test_a_refusal_names_the_limit_and_the_cause(messages, name, code, cause):
    limit, message = LIMITS[name], messages[code]
    assert message.startswith("ValueError: ")
    assert f"{limit.unit}, over the limit of {limit.most:,}" in message
    assert cause in message


@differs_from_r  # In R, party's ctree keeps a predictor that the formula removes.
@pytest.mark.parametrize("model", sorted(MODELS.keys() - {"lda", "qda"}))  # Singular with one.
@pytest.mark.parametrize("kind", [object, "category"])
def test_an_identifier_within_the_limits_is_named_in_a_warning(model, kind):
    rows = data("kyphosis").rename(columns={"Kyphosis": "y"})
    rows["id"] = paste("child", seq(1, len(rows)))
    rows = rows.head(30).astype({"id": kind})
    rows.loc[1, "id"] = None
    with pytest.warns(UserWarning, match=r"'id' has another value in every row.* ~ \. - id"):
        fitted_model(model, rows)
    # Warnings are errors, so these give none.
    fitted_model(model, rows, "y ~ . - id")
    fitted_model(model, rows.rloc[[*range(1, 23)] * 2, :])
    fitted_model(model, rows.head(19))


def test_a_tree_with_too_many_leaves_is_drawn_in_part():
    rows = seq(1, 2 * limits.PICTURE_LEAVES.most)
    tree = rpart("y ~ x", data_frame(x=rows, y=rows), cp=0, minsplit=2, xval=0)
    with pytest.warns(UserWarning, match=f"a picture takes {limits.PICTURE_LEAVES.most}"):
        prp(tree)


def test_every_limit_is_tried():
    assert {name for name, _, _ in REFUSALS} | {"PICTURE_LEAVES", "DOCUMENT_LINES"} == set(LIMITS)


def test_the_manual_states_every_limit_and_no_other():
    page = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| ([a-z ]+) \| ([\d,]+) \| (.+) \|$", page, re.MULTILINE)
    stated = {title.upper().replace(" ", "_"): (most, text) for title, most, text in rows}
    assert set(stated) == set(LIMITS)
    for name, (most, text) in stated.items():
        assert most == f"{LIMITS[name].most:,}"
        assert text.startswith(LIMITS[name].unit)


def test_the_manual_states_a_trees_greatest_depth():
    page = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    depth = int(re.search(r"at most (\d+) levels deep", page)[1])
    rpart_control(maxdepth=depth)
    with pytest.raises(ValueError, match="maxdepth"):
        rpart("Species ~ .", data("iris"), maxdepth=depth + 1)


def test_limits_are_defined_in_one_place():
    sources = (ROOT / "rstyle").rglob("*.py")
    assert [path.name for path in sources if "Limit(" in path.read_text("utf-8")] == ["limits.py"]
