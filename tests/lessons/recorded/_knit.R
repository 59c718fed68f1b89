# The arguments of each call of ran() that knitr makes for a document, or "error" if it stops.
# The document is knitted in a copy of the folder `beside`, which has its children.
runs_of <- function(text, beside) {
  folder <- tempfile()
  dir.create(folder)
  file.copy(list.files(beside, full.names = TRUE), folder, recursive = TRUE)
  before <- setwd(folder)
  on.exit(setwd(before))
  writeLines(text, "lesson.Rmd")
  knitr::opts_chunk$restore()
  knitr::knit_code$restore()
  runs <- character()
  variables <- list2env(list(ran = function(x) runs <<- c(runs, as.character(x))))
  tryCatch({
    suppressWarnings(knitr::knit("lesson.Rmd", quiet = TRUE, envir = variables))
    runs
  }, error = function(error) "error")
}
