# Each line of helpers.programs is a program, whose translation must answer as R does.
source(file.path(here, "../../programs/recorded/_running.R"))
start <- "library(caret); library(pROC); set.seed(1);"
programs <- grep("^[^#]", readLines(file.path(here, "helpers.programs")), value = TRUE)
for (program in paste(start, programs)) printout(program, run_script(program))
