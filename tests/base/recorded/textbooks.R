# Each line of textbooks.programs is a program, whose translation must answer as R does.
source(file.path(here, "../../programs/recorded/_running.R"))
programs <- readLines(file.path(here, "textbooks.programs"), encoding = "UTF-8")
for (program in grep("^[^#]", programs, value = TRUE)) printout(program, run_script(program))
