# R's own files, recorded as hexadecimal text, with what R prints of each object.
bytes_of <- function(write) {
  write("file")
  paste(readBin("file", "raw", file.size("file")), collapse = "")
}
frame <- data.frame(
  whole = c(1L, NA), flag = c(NA, TRUE), text = c(iconv("café", "UTF-8", "latin1"), NA),
  number = c(0.1, NA), size = ordered(c("small", NA), c("small", "large")),
  day = as.Date(c("2020-01-02", NA)), row.names = c("x", "y"))
nested <- data.frame(id = 1:2)
nested$m <- matrix(c(1.5, 2, 3.5, 4), 2, dimnames = list(NULL, c("p", "q")))
objects <- list(
  frame = frame, rows = iris[c(5, 3), ], no_rows = iris[0, ], nested = nested,
  same_names = data.frame(a = 1, a = 2, check.names = FALSE),
  moment = data.frame(at = as.POSIXct("2020-01-02 03:04:05", tz = "America/New_York")),
  sequence = 1:10, as_text = as.character(1:3), named = c(a = 1.5, b = NaN, c = NA), flags = c(TRUE, NA),
  factor = factor(c(p = "b", q = NA), c("b", "a")), table = table(cyl = mtcars$cyl, am = mtcars$am),
  matrix = matrix(1:6, 2, dimnames = list(NULL, letters[1:3])), array = array(1:8, c(2, 2, 2)),
  list = list(a = 1, b = list("x", 2L)), nothing = NULL)
for (name in names(objects)) {
  value(paste("rds", name), bytes_of(function(file) saveRDS(objects[[name]], file)))
  printout(paste("printed", name), objects[[name]])
}

my.score <- 7
forms <- list(gzip = list(), bzip2 = list(compress = "bzip2"), xz = list(compress = "xz"),
              plain = list(compress = FALSE), ascii = list(ascii = TRUE), old = list(version = 2))
for (form in names(forms)) {
  saved <- list(list = c("frame", "my.score"))
  value(paste("rda", form), bytes_of(function(file) do.call(save, c(saved, file = file, forms[[form]]))))
}
# As data.table's fread stores long integers: in the bits of doubles.
long <- readBin(as.raw(c(rep(255, 8), rep(0, 7), 128)), "double", 2, endian = "little")
ids <- data.frame(id = 1:2)
ids$id <- structure(long, class = "integer64")
value("long integers", bytes_of(function(file) saveRDS(ids, file)))
model <- y ~ x
value("with formula", bytes_of(function(file) save(model, my.score, file = file)))
value("only formula", bytes_of(function(file) saveRDS(model, file)))
value("frame", list(frame = frame, types = vapply(frame, function(column) class(column)[1], "")))
