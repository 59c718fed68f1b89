# Each line of lessons.programs is a program, whose translation must answer as R does. This script
# needs the R that has adabag; see docs/development.md.
source(file.path(here, "../../../programs/recorded/_running.R"))
suppressMessages(library(adabag))
for (program in readLines(file.path(here, "lessons.programs"))) {
  lines <- capture.output(run_script(paste("library(adabag); set.seed(1);", program)))
  # Drop what changes from run to run: boosting.cv's time of day, and the address of the variables.
  text <- paste(grep("^i:  ", lines, value = TRUE, invert = TRUE), collapse = "\n")
  text <- gsub("(Environment..\n<environment: )0x\\w+", "\\1R_GlobalEnv", text)
  printout(program, cat(gsub("\n<environment: 0x\\w+>", "", text)))
}
