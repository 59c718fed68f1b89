# Writes each data set of catalogue.csv as a compressed .rds file.
# Run from the repository's root: Rscript data/export.R

catalogue <- read.csv("data/catalogue.csv", encoding = "UTF-8")

# Grouped data and time series become plain ones. A tibble stays one.
plain <- function(x) {
  if (!is.data.frame(x)) return(x)
  columns <- lapply(x, function(column) if (inherits(column, c("AsIs", "ts"))) c(unclass(column)) else column)
  classes <- intersect(class(x), c("tbl_df", "tbl", "data.frame"))
  structure(columns, class = classes, row.names = attr(x, "row.names"))
}

unlink(Sys.glob("data/*.rds"))
for (entry in split(catalogue, seq_len(nrow(catalogue)))) {
  home <- new.env()
  data(list = if (nzchar(entry$loaded_as)) entry$loaded_as else entry$name, package = entry$package, envir = home)
  value <- plain(home[[entry$name]])
  # A later set of the same name gets a file only if it differs.
  path <- file.path("data", paste0(entry$name, ".rds"))
  if (file.exists(path)) {
    if (identical(readRDS(path), value)) next
    path <- file.path("data", paste0(entry$name, "-", entry$package, ".rds"))
  }
  saveRDS(value, path, compress = "xz")
}
