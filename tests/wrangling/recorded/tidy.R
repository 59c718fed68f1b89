# Each line of tidy.programs is a program, whose translation must answer as R does.
source(file.path(here, "../../programs/recorded/_running.R"))
for (package in c("dplyr", "tidyr", "tibble", "readr", "forcats", "purrr", "reshape2")) loadNamespace(package)
registerS3method("print", "tbl_df", function(x, ...) print(as.data.frame(x)))
start <- paste(readLines(file.path(here, "tidy.start")), collapse = "\n")
for (program in readLines(file.path(here, "tidy.programs"), encoding = "UTF-8")) {
  printout(program, run_script(paste(start, program, sep = "\n")))
}
