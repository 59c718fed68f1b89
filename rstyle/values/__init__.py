"""R's values: vectors, factors, matrices, tables and lists, with their operators and brackets.

The operators and the brackets build values of every class, so no class can import them. They are
attached here instead, to rstyle's classes and to pandas' alike.
"""

import pandas as pd

from rstyle.values.arrays import RArray
from rstyle.values.bracket.arrays import ArrayBracket, FactorBracket, ScalarBracket
from rstyle.values.bracket.frames import FrameBracket
from rstyle.values.bracket.lists import ListBracket, RecordBracket
from rstyle.values.bracket.members import FrameMembers, ListMembers, RecordMembers, VectorMembers
from rstyle.values.bracket.series import IndexBracket, SeriesBracket
from rstyle.values.factor import Factor
from rstyle.values.labelled import let_pandas_defer_in_place
from rstyle.values.lists import List
from rstyle.values.operators import operate
from rstyle.values.protocols import Value
from rstyle.values.records import Record
from rstyle.values.scalars import Scalar
from rstyle.values.times import Moment

Value._operate = staticmethod(operate)
let_pandas_defer_in_place()

for _class, _rloc, _r in (
    (Scalar, ScalarBracket, VectorMembers),
    (RArray, ArrayBracket, VectorMembers),
    (Factor, FactorBracket, VectorMembers),
    (List, ListBracket, ListMembers),
    (Record, RecordBracket, RecordMembers),
    (Moment, ScalarBracket, VectorMembers),
    (pd.Index, IndexBracket, VectorMembers),
    (pd.Series, SeriesBracket, VectorMembers),
    (pd.DataFrame, FrameBracket, FrameMembers),
):
    _class.rloc, _class.r = property(_rloc), property(_r)
