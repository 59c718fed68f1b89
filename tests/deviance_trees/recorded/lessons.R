# Each line of lessons.programs is a program, whose translation must answer as R does.
source(file.path(here, "../../programs/recorded/_running.R"))
for (program in readLines(file.path(here, "lessons.programs"))) {
  printout(program, run_script(paste("library(tree); set.seed(1);", program)))
}
