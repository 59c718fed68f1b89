# Each line of ggplots.programs names some columns of a layer, and then makes a picture `p`.
library(ggplot2)
pdf(NULL)
for (line in grep("^[^#]", readLines(file.path(here, "ggplots.programs")), value = TRUE)) {
  eval(parse(text = sub(".*? \\| ", "", line)))
  built <- suppressMessages(suppressWarnings(ggplot_build(p)))
  after <- runif(1)
  layer <- built$data[[length(built$data)]]
  columns <- layer[strsplit(sub(" \\| .*", "", line), " ")[[1]]]
  titles <- suppressMessages(suppressWarnings(get_labs(p)))[c("x", "y")]
  value(line, list(
    columns = lapply(columns, function(x) sort(unique(round(as.double(unclass(x)), 7)))),
    titles = lapply(Filter(length, titles), as.character),
    `next` = after
  ))
}
