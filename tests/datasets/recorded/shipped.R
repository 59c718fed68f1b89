# Checksums of each shipped data set's labels and cells, as its own package has them.
catalogue <- read.csv(file.path(here, "../../../data/catalogue.csv"), encoding = "UTF-8")

checksum <- function(bytes) unname(tools::md5sum(bytes = bytes))
words <- function(x) checksum(charToRaw(enc2utf8(paste(x, collapse = "|"))))

described <- function(x) {
  if (is.list(x)) return(words(c(names(x), rownames(x), vapply(x, described, ""))))
  if (is.character(x)) return(words(x))
  cells <- writeBin(c(ifelse(is.na(x), -Inf, as.double(unclass(x)))), raw(), endian = "little")
  kind <- if (is.factor(x)) class(x)[1] else if (inherits(x, "Date")) "Date" else typeof(x)
  words(c(kind, levels(x), dim(x), unlist(dimnames(x)), checksum(cells)))
}

for (entry in split(catalogue, seq_len(nrow(catalogue)))) {
  home <- new.env()
  data(list = if (nzchar(entry$loaded_as)) entry$loaded_as else entry$name, package = entry$package, envir = home)
  printout(paste(entry$package, entry$name), cat(described(home[[entry$name]])))
}
printout("Titanic printed", dataset("Titanic"))
