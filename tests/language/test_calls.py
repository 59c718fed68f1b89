import functools

import pytest

from oracle import recorded
from rstyle.runtime.arguments import suggests_arguments

R = recorded(__file__, "calls")

# Stands for a model's function: only rstyle's own modules may ask for their call.
_module = {"__name__": "rstyle.example"}
exec(
    """
from rstyle.language.calls import call_text

def fit(formula, data, *, subset=0, na_action=0, scale=0, cost=0, weights=0, w=0, parms=0,
        control=0, method=0, gamma=0, class_weights=0):
    order = ["formula", "data", "...", "subset", "na_action", "scale"]
    return call_text("fit", ["formula", "data"], order)
""",
    _module,
)
fit = suggests_arguments(_module["fit"])


class Anything:
    def __call__(self, *args, **kwargs):
        return self

    __getattr__ = __getitem__ = __neg__ = __invert__ = __and__ = __gt__ = __call__
    __truediv__ = __add__ = __sub__ = __mul__ = __pow__ = __rtruediv__ = __call__


d = i = f = g = n = a = b = c = seq = isin = ncol = my_data = na_omit = rpart_control = Anything()
as_r = copy_of = rlist = named = Integer = NULL = rsum = sum = table_ = is_na = Anything()
aggregate = as_formula = read_csv = update = Anything()

CALLS = {
    "order": lambda: fit("y~.", scale=False, data=d.rloc[i,], cost=1e5, na_action=na_omit),
    "brackets": lambda: fit(
        f,
        d.rloc[-seq(1, 3), c("a", "b")],
        weights=d["b c"],
        w=d.w,
        subset=~(d["x"] > 1) & isin(d.g, g),
    ),
    "lists": lambda: fit(
        "y ~ .", d.rloc[1:n, -5], parms={"prior": [0.65, 0.35]}, control=rpart_control(cp=10**-3)
    ),
    "long": lambda: fit(
        "Kyphosis~Age+Number+Start+log(Age)+I(Number^2)+as.factor(Start)+Age:Number+alpha+beta"
        "+gamma+delta+epsilon+zeta+eta+theta+iota+kappa",
        my_data,
        method="class",
    ),
    "members": lambda: fit(
        f, copy_of(d.r[1]), w=d.r.x + d.r["a.b"], cost=as_r(n) / d.r["x"], parms=NULL
    ),
    "values": lambda: fit(
        f,
        d.rloc(drop=False)[i, Integer(5)],
        parms=rlist(named(a=1), table_, **{"b.c": rsum(n) - sum(is_na(a))}),
        subset=lambda: n > 1,
    ),
    "nested": lambda: fit(
        as_formula("y~x"), aggregate("y~x", read_csv("~/d.csv"), sum), w=update(f, ".~.+z")
    ),
    "arithmetic": lambda: fit(
        "y~.", d, gamma=1 / (ncol(d) - 1), cost=(a + b) * c**2, class_weights=None
    ),
}


@pytest.mark.parametrize("name", R.names)
def test_the_call_is_written_as_r_writes_it(name):
    text = CALLS[name]()
    assert text + "\n" == R.text(name)


def test_without_the_source_there_is_no_call():
    texts = [eval('fit("y ~ .", d)'), functools.partial(fit, "y ~ .")(d), *map(fit, ["y ~ ."], [d])]
    assert texts == [None, None, None]


def test_a_name_that_may_be_a_column_is_written_as_the_name():
    columns, rows = {}, d
    assert fit("y ~ .", columns.get("rows", rows)) == fit("y ~ .", rows)
    assert "get" in fit("y ~ .", columns.get("other", rows))
