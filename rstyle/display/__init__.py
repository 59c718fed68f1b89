"""R's printouts of any value: print, summary, str, cat and format."""

# mypy: implicit-reexport
from rstyle.display import notebooks as _notebooks  # It joins a running IPython.
from rstyle.display.automatic import autoprint, printed, summarised, visible
from rstyle.display.console import cat, message, sink, write, writeLines
from rstyle.display.images import include_graphics
from rstyle.display.markdown import kable
from rstyle.display.paragraphs import strwrap
from rstyle.display.preferences import getOption, options
from rstyle.display.printing import noquote, r_text, rprint
from rstyle.display.progress_bars import close, setTxtProgressBar, txtProgressBar
from rstyle.display.session import file_choose, installed_packages, interactive, sessionInfo
from rstyle.display.shorthand import abbreviate, format_pval, symnum
from rstyle.display.strings import formatC, rformat
from rstyle.display.structure import rstr
from rstyle.display.summaries import summary
from rstyle.display.templates import sprintf
