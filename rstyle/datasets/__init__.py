"""The data sets, and the readers and writers of text files and R's files."""

# mypy: implicit-reexport
from rstyle.datasets.catalogue import data
from rstyle.datasets.folders import setwd
from rstyle.datasets.r_files import load, readRDS, save, saveRDS
from rstyle.datasets.readers import read_csv, read_csv2, read_delim, read_table
from rstyle.datasets.tidy_readers import read_excel
from rstyle.datasets.writers import write_csv, write_csv2, write_table
