# Each line of ipred.programs is a program, whose translation must answer as R does.
source(file.path(here, "../../programs/recorded/_running.R"))
for (program in readLines(file.path(here, "ipred.programs"))) {
  printout(program, run_script(paste("library(ipred); library(rpart); set.seed(1);", program)))
}
