# Each line of values.programs is a program, whose translation must answer as R does.
source(file.path(here, "../../programs/recorded/_running.R"))
programs <- readLines(file.path(here, "values.programs"), encoding = "UTF-8")
for (program in grep("^[^#]", programs, value = TRUE)) {
  pdf(NULL)
  printout(program, run_script(program))
  graphics.off()
}
