# What editors and mypy see of the namespace that translations import from. A test compares them.
from builtins import abs as abs

from rstyle import rall, rany, rformat, rlist, rmax, rmin, rprint, rrange, rround, rstr, rsum
from rstyle.base import *

all = rall
any = rany
format = rformat
list = rlist
max = rmax
min = rmin
print = rprint
range = rrange
round = rround
str = rstr
sum = rsum
