# Reports the examples on the help pages of `topics`, a list of function names by package, and of
# the methods that `generics` have for their results.

page_of <- function(package, page) {
  tools:::fetchRdDB(file.path(system.file("help", package = package), package), page)
}

example_lines <- function(package, page) capture.output(tools::Rd2ex(page_of(package, page)))

# The assignments among `statements` that lead to the variables `wanted`.
assignments_for <- function(statements, wanted) {
  kept <- list()
  for (statement in rev(statements)) {
    if (is.call(statement) && identical(statement[[1]], quote(`<-`)) && all.vars(statement)[1] %in% wanted) {
      kept <- c(statement, kept)
      wanted <- c(wanted, all.vars(statement[[3]]))
    }
  }
  kept
}

# A page may call example() for the variables of another page. They take that call's place.
with_borrowed_variables <- function(package, lines) {
  pattern <- '^(utils::)?example\\("?([[:alnum:].]+)"?.*'
  wanted <- all.vars(parse(text = lines))
  for (at in grep(pattern, lines)) {
    page <- aliases_in(package)[sub(pattern, "\\2", lines[at])]
    if (is.na(page)) next
    borrowed <- assignments_for(parse(text = example_lines(package, page)), wanted)
    lines[at] <- paste(vapply(borrowed, deparse1, ""), collapse = "\n")
  }
  lines
}

aliases_in <- function(package) readRDS(system.file("help", "aliases.rds", package = package))

for (package in names(topics)) {
  if (!nzchar(system.file(package = package))) next
  own <- unlist(topics[[package]])
  aliases <- aliases_in(package)
  methods <- outer(unlist(generics), own, paste, sep = ".")
  formal <- paste0(outer(unlist(generics), own, paste, sep = ","), "-method")
  for (page in unique(aliases[intersect(c(own, methods, formal), names(aliases))])) {
    lines <- example_lines(package, page)
    if (length(parse(text = lines))) {
      value(paste0(package, "::", page), paste(with_borrowed_variables(package, lines), collapse = "\n"))
    }
  }
}
