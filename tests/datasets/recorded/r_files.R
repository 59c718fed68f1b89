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
  list = list(a = 1, b = list("x", 2L)), nothing = NULL,
  falling = 5:1, two = 2:1, negative = -1:-4, long = 3e9:(3e9 + 2), sorted = sort(c(b = 3, a = 1)),
  deferred = as.character(c(1, NA, 1e5, 0.1 + 0.2, NaN)), deferred_integer = as.character(100000L),
  deferred_fixed = local({old <- options(scipen = 99); on.exit(options(old)); as.character(1e10)}),
  same_members = list(a = 1, a = 2, 3), scaled = scale(matrix(c(1, 2, 4))),
  euro = iconv("€", "UTF-8", "CP1252") |> `Encoding<-`("latin1"),
  summer = as.POSIXct(c("2020-01-02 03:04:05", "2020-07-02 03:04:05", NA), tz = "Europe/Lisbon"),
  west = data.frame(at = as.POSIXct("2020-01-02 03:04:05", tz = "GMT+2")),
  far = data.frame(day = as.Date(c("1066-10-14", "9999-12-31"))),
  parts = list2DF(list(at = strptime(c("2020-11-01 01:30:00", NA), "%F %T", "America/New_York"))))
for (name in names(objects)) {
  value(paste("rds", name), bytes_of(function(file) saveRDS(objects[[name]], file)))
  printout(paste("printed", name), objects[[name]])
}

my.score <- 7
forms <- list(gzip = list(), bzip2 = list(compress = "bzip2"), xz = list(compress = "xz"),
              plain = list(compress = FALSE), ascii = list(ascii = TRUE), zstd = list(compress = "zstd"),
              old = list(version = 2))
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
rds <- function(name, x) value(name, bytes_of(function(file) saveRDS(x, file)))
rds("endless", data.frame(day = .Date(c(1, Inf)), at = .POSIXct(c(-Inf, 1), "UTC")))
rds("unmarked", c("a", rawToChar(as.raw(c(77, 252)))))
rds("partly data", list(n = 1, inner = list(f = sum)))
rds("odd column", data.frame(n = 1, z = 1i))
rds("duration", as.difftime(90, units = "mins"))
rds("huge", 1:2e9)
deep <- Reduce(function(inner, level) list(inner), 1:3000, 1)
others <- list(
  fit = glm(am ~ wt, binomial, mtcars[1:12 * 2, ]), bytes = as.raw(1:3), place = new.env(), deep = deep,
  compiled = compiler::cmpfun(function(x) for (i in x) if (i) next else sum(i, i)), huge = 1:2e9,
  formal = methods::setClass("Pet", list(name = "character"))(name = "Tom"))
value("among others", bytes_of(function(file) {
  save(list = c(names(others), "frame"), envir = list2env(others), file = file, compress = "xz")
}))
many <- list2env(setNames(as.list(1:1500), paste0("v", 1:1500)))
value("many", bytes_of(function(file) save(list = ls(many), envir = many, file = file, compress = "xz")))
set.seed(3)
drawn <- runif(5)
value("workspace", bytes_of(function(file) save(.Random.seed, file = file)))
value("next draws", sample(100, 3))
value("frame", list(frame = frame, types = vapply(frame, function(column) class(column)[1], "")))
