# Each shipped data set's structure, and a checksum of the bits of its cells.
packages <- jsonlite::read_json(file.path(here, "../../../data/catalogue.json"))
for (name in names(packages)) {
  frame <- as.data.frame(dataset(name, packages[[name]]$package))
  cells <- unlist(lapply(frame, as.double), use.names = FALSE)
  writeBin(ifelse(is.na(cells), -Inf, cells), "cells", endian = "little")
  value(name, list(
    names = names(frame), rows = paste(rownames(frame), collapse = "|"),
    types = vapply(frame, function(column) class(column)[1], ""),
    levels = vapply(frame, function(column) paste(levels(column), collapse = "|"), ""),
    md5 = unname(tools::md5sum("cells"))))
}
printout("Titanic printed", dataset("Titanic"))
