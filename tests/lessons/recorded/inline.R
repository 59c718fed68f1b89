# What knitr writes in prose for each line of inline.lines.
for (code in readLines(file.path(here, "inline.lines"))) {
  before <- options()
  value(code, knitr::knit(text = paste0("[`r ", code, "`]"), quiet = TRUE))
  options(before)
}
