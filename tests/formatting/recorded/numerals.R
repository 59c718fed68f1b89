# Numerals that R reads to another double than the nearest, and some that it reads to the nearest.
set.seed(1)
nearest <- function(text) unlist(jsonlite::parse_json(paste0("[", paste(text, collapse = ","), "]")))
numerals <- function(digits, powers, count = 20000) {
  cells <- matrix(sample(0:9, digits * count, TRUE), digits)
  text <- paste0("1.", do.call(paste0, asplit(cells, 1)), "e", sample(powers, count, TRUE))
  c(head(text[as.numeric(text) != nearest(text)], 12), text[1:3])
}
ranges <- list(-8:8, -60:60, 250:307, -290:-250, -299:-291, -308:-300, -324:-309)
text <- unlist(lapply(c(3, 8, 16, 18, 19, 30), function(digits) lapply(ranges, numerals, digits = digits)))
plain <- sprintf("%.*f", sample(3:13, 1e5, TRUE), runif(1e5, 0, 1000))
text <- c(text, head(plain[as.numeric(plain) != nearest(plain)], 40), plain[1:10])
text <- c(text, "0", "-0", "1.e5", ".5", "+1", " 1\t", "0x1A", "-0X1.8", "0x.8p0", "0x1p-30", "0x1p1024",
          "0x10000000000000801", "1e5000", "1e-5000", "0e99999999999", "-Inf",
          "1.7976931348623157e308", "1.7976931348623158e308", "2.5e-324", "2.4e-324",
          "18446744073709551615", "18446744073709551617", paste0("0.", strrep("0", 300), "1e301"))
value("text", text)
value("numbers", as.numeric(text))
stopifnot(as.numeric(text) == sapply(text, function(x) eval(str2lang(x))))
value("not numbers", Filter(function(x) is.na(suppressWarnings(as.numeric(x))),
      c("1e", "1e+", "1d2", "0x", "0x1p", "1L", "1 2", ".", "e5", "1f", "1_0", "infin", "--1", "\u0661")))
