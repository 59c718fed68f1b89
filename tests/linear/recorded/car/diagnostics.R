# Each line of diagnostics.programs is a program, whose translation must answer as R does.
# This script needs an R that has car and boot; see docs/development.md.
source(file.path(here, "../../../programs/recorded/_running.R"))
start <- "library(car); library(boot); set.seed(1);"
programs <- grep("^[^#]", readLines(file.path(here, "diagnostics.programs")), value = TRUE)
for (program in paste(start, programs)) printout(program, run_script(program))
