# Each line of plyr.programs is a program, whose translation must answer as R does.
source(file.path(here, "../../programs/recorded/_running.R"))
invisible(loadNamespace("tibble"))
registerS3method("print", "tbl_df", function(x, ...) print(as.data.frame(x)))
start <- paste(readLines(file.path(here, "plyr.start")), collapse = "\n")
for (program in readLines(file.path(here, "plyr.programs"))) {
  printout(program, run_script(paste(start, program, sep = "\n")))
}
