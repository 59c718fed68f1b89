"""The examples on R's help pages for our models and their evaluation print what they print in R.

The examples are R's own, so they are taken from it as the test runs, and never kept.
"""

import functools
from collections import defaultdict
from pathlib import Path

import pytest

from oracle import run_r
from rstyle.declarations import DECLARATIONS
from rstyle.lessons.comparison import compare
from rstyle.lessons.documents import read_lesson

pytestmark = [pytest.mark.live_r, pytest.mark.slow]

TOPICS = defaultdict(list)
for declared in DECLARATIONS:
    if declared.function.__module__.startswith(("rstyle.models", "rstyle.evaluation")):
        TOPICS[declared.package] += declared.r_names
# Those whose methods have pages of their own, such as that of predict.rpart.
GENERICS = ["anova", "confusionMatrix", "diff", "plot", "predict", "print", "residuals", "summary"]

# These leave what rstyle is for, and are not run.
OUT_OF_SCOPE = {
    "MASS::stepAIC": "fits a negative binomial model",
    "caTools::colAUC": "prints how long its algorithms take",
    "caret::findCorrelation": "draws with lattice",
    "class::knn": "reads .Last.value, which R sets at its prompt and not within compare",
    "class::knn.cv": "reads .Last.value too",
    "e1071::tune": "tunes gknn, a model that rstyle lacks",
    "grid::depth": "is about grid's viewports; partykit only borrows the name",
    "grid::gpar": "draws with grid",
    "ipred::bagging": "bags survival trees",
    "kernlab::ksvm": "fits bound-constraint machines and string kernels",
    "lattice::xyplot": "draws with lattice",
    "modeltools::Predict": "fits modeltools' own linear model",
    "party::ctree": "grows survival trees",
    "partykit::ctree": "grows survival and multivariate trees",
    "partykit::nodeids": "builds a tree by hand, from splits and nodes",
    "partykit::partynode-methods": "builds a tree by hand too",
    "randomForest::randomForest": "grows a forest without a response, which is for clustering",
    "stats::aov": "fits a model with error strata",
    "stats::contrasts": "uses the sparse matrices of the package Matrix",
    "stats::family": "prints the source of R's functions",
    "stats::predict": "lists the methods in R's session",
    "stats::screeplot": "fits princomp, which rstyle lacks",
    "stats::sigma": "fits nonlinear and multivariate models",
}

# These stay within our models, and do not agree yet for lack of what is named.
GAPS = {
    "pROC::ci.auc": "bootstrap intervals",
    "pROC::smooth": "smoothing by kernel densities and by fitted distributions",
    "rpart.plot::prp": "trace=1, which prints the layout on R's device",
    "stats::fisher.test": "conf.int=, hybrid= and simulated p-values",
    "stats::influence.measures": "influence.measures, influence and .lm.fit",
    "stats::lm.influence": "qr and qr.influence",
    "stats::model.extract": "model.extract, and further columns in model.frame",
    "stats::model.frame": "further columns in model.frame, and get_all_vars",
    "stats::model.matrix": "the terms that a model frame carries",
    "stats::plot.lm": "assign, and functions on R's devices",
    "stats::summary.aov": "split=",
    "stats::t.test": "reshape and Pair",
    "stats::wilcox.test": "Pair, digits.rank, and needless parentheses in the data's name",
}


@functools.cache
def examples(*packages):
    """The code of each page that is in scope, by its name."""
    code = Path(__file__).with_name("help_pages.R").read_text(encoding="utf-8")
    found = run_r(code, topics={name: TOPICS[name] for name in packages}, generics=GENERICS)
    return {page: found.value(page)[0] for page in found.names if page not in OUT_OF_SCOPE}


def agrees(row):
    return row.is_same or row.difference_in_form


@pytest.mark.parametrize("package", TOPICS)
def test_every_page_agrees_but_for_the_known_gaps(package, tmp_path):
    differing = {}
    for page, code in examples(package).items():
        path = tmp_path / "example.R"
        path.write_text(f"library({package}); set.seed(1)\n{code}\n", encoding="utf-8")
        comparison = compare(read_lesson(path, "utf-8"))
        # Unlike a lesson, an example may do nothing but draw.
        if comparison.problems or not all(map(agrees, comparison.rows)):
            differing[page] = comparison.verdict
    assert differing.keys() == {page for page in GAPS if page.startswith(f"{package}::")}, differing


def test_nine_pages_in_ten_agree():
    pages = examples(*TOPICS).keys()
    assert GAPS.keys() <= pages
    assert len(GAPS) <= len(pages) / 10
