"""R's bracket, `.rloc`, for reading and assignment. Importing this registers it with pandas."""

import pandas as pd

from rstyle.values.bracket.frames import FrameBracket
from rstyle.values.bracket.series import IndexBracket, SeriesBracket

pd.api.extensions.register_dataframe_accessor("rloc")(FrameBracket)
pd.api.extensions.register_series_accessor("rloc")(SeriesBracket)
pd.api.extensions.register_index_accessor("rloc")(IndexBracket)
