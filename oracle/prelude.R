# Loaded before every R script of the tests and benchmarks.

# Report what `expr` prints, as it would at R's prompt.
printout <- function(name, expr) {
  cat("#### ", name, "\n", sep = "")
  result <- withVisible(expr)
  if (result$visible) print(result$value)
  cat("\n")
}

# Report `x` as JSON, with every bit of each double.
value <- function(name, x) {
  json <- .as_json(x)
  cat("#### ", name, "\n", json, "\n", sep = "")
}

# A data set from any package, without attaching it.
dataset <- function(name, package = NULL) {
  home <- new.env()
  utils::data(list = name, package = package, envir = home)
  home[[name]]
}

source(file.path(dirname(sys.frame(1)$ofile), "dmwr.R"))

.json_text <- function(x) {
  as.character(jsonlite::toJSON(enc2utf8(as.character(x)), na = "null"))
}

.json_array <- function(items) paste0("[", paste(items, collapse = ","), "]")

.json_object <- function(fields) {
  keys <- vapply(names(fields), function(key) as.character(jsonlite::toJSON(key, auto_unbox = TRUE)), "")
  paste0("{", paste0(keys, ":", fields, collapse = ","), "}")
}

.json_cells <- function(x) {
  if (is.character(x)) return(.json_text(x))
  if (is.logical(x)) {
    cells <- ifelse(x, "true", "false")
  } else {
    # 15 digits where they are enough keep recordings short; 17 always are.
    x <- as.double(x)
    cells <- sprintf("%.15g", x)
    finite <- which(is.finite(x))
    reread <- as.double(unlist(jsonlite::parse_json(.json_array(cells[finite]))))
    inexact <- finite[reread != x[finite]]
    cells[inexact] <- sprintf("%.17g", x[inexact])
    cells <- sub("Inf", "Infinity", cells, fixed = TRUE)
  }
  cells[is.na(x)] <- "null"
  .json_array(cells)
}

.as_json <- function(x) {
  tagged <- function(tag, ...) .json_object(c("$" = paste0('"', tag, '"'), ...))
  if (is.null(x)) return("null")
  if (is.data.frame(x)) {
    return(tagged("frame", names = .json_text(names(x)), rows = .as_json(attr(x, "row.names")),
                  columns = .as_json(unname(as.list(x)))))
  }
  if (is.factor(x)) {
    return(tagged("factor", codes = .as_json(as.integer(x)), levels = .json_text(levels(x)),
                  ordered = tolower(is.ordered(x))))
  }
  if (inherits(x, "Date")) return(tagged("date", days = .as_json(as.double(x))))
  if (is.list(x)) {
    items <- vapply(unclass(x), .as_json, "")
    return(if (length(names(x))) .json_object(items) else .json_array(items))
  }
  tagged(typeof(x), values = .json_cells(as.vector(x)),
         dim = if (length(dim(x)) > 1) .json_array(dim(x)))
}

# Make a global variable of each input that session.py wrote. NaN arrives as NA.
.read_inputs <- function() {
  doubles <- file("inputs.bin", "rb")
  on.exit(close(doubles))
  text <- function(items) vapply(items, function(item) if (is.null(item)) NA_character_ else item, "")
  numbers <- function(item) {
    x <- readBin(doubles, "double", item$length, endian = "little")
    x[is.nan(x)] <- NA
    x
  }
  members <- function(item) stats::setNames(lapply(item$items, decode), unlist(item$names))
  decode <- function(item) {
    x <- switch(item$type,
      "NULL" = NULL,
      list = members(item),
      frame = data.frame(members(item), check.names = FALSE),
      character = text(item$values),
      factor = structure(as.integer(numbers(item)), levels = text(item$levels),
                         class = c(if (item$ordered) "ordered", "factor")),
      date = structure(numbers(item), class = "Date"),
      as.vector(numbers(item), item$type))
    if (length(item$rows)) row.names(x) <- unlist(item$rows)
    if (length(item$dim)) dim(x) <- unlist(item$dim)
    x
  }
  invisible(list2env(decode(jsonlite::read_json("inputs.json")), globalenv()))
}
