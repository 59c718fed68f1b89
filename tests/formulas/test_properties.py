import warnings

import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from rstyle.formulas.design import Design
from rstyle.formulas.frames import model_frame
from rstyle.language.deparsing import source_of
from rstyle.language.parser import parse_formula

DATA = pd.DataFrame(
    {"y": [1, 2, 3], "a": [0.5, -1, None], "g": ["u", "v", "u"], "l": [True, False, True]}
)
FUNCTION_NAMES = "I abs as.factor as.numeric c cbind cut factor log max poly rank scale".split()  # noqa: SIM905
ATOMS = ["y", "a", "g", "l", ".", "0", "1", "2", "1e999", "'u'", "NA", "TRUE", "`a`", "nope"]
OPERATORS = ["+", "-", "*", "/", ":", "^", "%in%", "%%", "==", "<", "&", "|", "$", "~", ","]

expressions = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: st.one_of(
        st.builds("{} {} {}".format, inner, st.sampled_from(OPERATORS), inner),
        st.builds("{}[{}]".format, inner, inner),
        st.builds("{}({})".format, st.sampled_from(["", "-", "!", *FUNCTION_NAMES]), inner),
    ),
    max_leaves=6,
)


@settings(max_examples=600)
@given(st.one_of(st.text(), st.builds("y ~ {}".format, expressions | st.text("ya.+(`'\\%~ 1"))))
def test_a_formula_gives_a_frame_or_our_own_error(formula):
    failure = None
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)
        try:
            frame = model_frame(formula, DATA)
        except (ValueError, TypeError) as error:
            failure = error
    if failure:
        traceback = failure.__traceback__
        while traceback.tb_next:
            traceback = traceback.tb_next
        assert traceback.tb_frame.f_globals["__name__"].startswith("rstyle.")
    else:
        design = Design(frame.schema).matrix([column.values for column in frame.predictors])
        assert len(design) == len(frame.response)


@given(st.text())
def test_any_name_survives_being_written_and_read(name):
    schema = model_frame("~ .", {name: [1]}, needs_response=False).schema
    (variable,) = schema.predictors
    assert parse_formula(source_of(variable.expression)).name == name
