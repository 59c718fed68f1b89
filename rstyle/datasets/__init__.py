"""The data sets, and the readers and writers of text files and R's files."""

# mypy: implicit-reexport
from rstyle.datasets.catalogue import data
from rstyle.datasets.folders import (
    basename,
    dir_create,
    dir_exists,
    dirname,
    file_exists,
    file_path,
    file_remove,
    getwd,
    list_files,
    setwd,
    tempdir,
    unlink,
)
from rstyle.datasets.lines import download_file, readLines
from rstyle.datasets.r_files import load, readRDS, save, saveRDS
from rstyle.datasets.readers import read_csv, read_csv2, read_delim, read_delim2, read_table
from rstyle.datasets.simulated import (
    mlbench_2dnormals,
    mlbench_circle,
    mlbench_friedman1,
    mlbench_spirals,
    mlbench_twonorm,
    mlbench_xor,
)
from rstyle.datasets.tidy import writers as _writers  # They are in `rstyle.library.readr` alone.
from rstyle.datasets.tidy.sheets import read_excel
from rstyle.datasets.writers import write_csv, write_csv2, write_table
