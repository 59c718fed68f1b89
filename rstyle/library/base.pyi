# What editors and mypy see of the namespace that translations import from. A test compares them.
from rstyle import rabs, rall, rany, rformat, rlist, rmax, rmin, rprint, rrange, rround, rstr, rsum
from rstyle.base import *

abs = rabs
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
