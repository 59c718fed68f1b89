# Runs lessons as Rscript would, each among variables of its own.

# DMwR cannot be installed: the prelude has its functions, and RSTYLE_DATA its data.
library <- function(package) {
  name <- as.character(substitute(package))
  if (!startsWith(name, "DMwR")) suppressMessages(base::library(name, character.only = TRUE))
}

record_lessons <- function(paths) {
  pdf(NULL)
  for (path in paths) {
    before <- options()
    RNGkind(sample.kind = "default")
    printout(sub("[.]R$", "", basename(path)),
             source(path, local = new.env(parent = globalenv()), print.eval = TRUE, chdir = TRUE))
    options(before)
  }
}
