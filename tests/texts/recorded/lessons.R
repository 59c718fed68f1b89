# Each line of lessons.programs, run after _start.R.
source(file.path(here, "..", "..", "programs", "recorded", "_running.R"))
start <- paste(readLines(file.path(here, "_start.R")), collapse = "\n")
pdf(NULL)
for (line in readLines(file.path(here, "lessons.programs"))) {
  printout(line, run_script(paste(start, line, sep = "\n")))
}
