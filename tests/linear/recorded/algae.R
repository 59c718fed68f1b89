source(file.path(here, "..", "..", "lessons", "recorded", "_run.R"))
data <- function(name) load(file.path(Sys.getenv("RSTYLE_DATA"), "algae.RData"), globalenv())
record_lessons(file.path(here, "..", "scripts", "algae.R"))
