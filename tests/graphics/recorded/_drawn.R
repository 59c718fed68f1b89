library(rpart)
library(rpart.plot)
pdf(NULL)

# The text that a function hands to its FUN argument to draw.
drawn_by <- function(draw, fit, options) {
  seen <- character()
  keep <- function(x, y, labels, ...) seen <<- c(seen, labels[!is.na(labels)])
  suppressWarnings(do.call(draw, c(list(fit), options, list(FUN = keep))))
  seen[nzchar(seen)]
}

# `options` has Python's spelling.
in_r <- function(options) setNames(options, gsub("_", ".", sub("_$", "", names(options))))

prp_labels <- function(fit, options) drawn_by(prp, fit, in_r(options))

text_labels <- function(fit, options) {
  plot(fit)
  drawn_by(text, fit, in_r(options))
}

rules_of <- function(fit, options) {
  suppressWarnings(do.call(rpart.rules, c(list(fit), in_r(options))))
}
