# Runs each of `programs` as a script of its own, up to its first error. After its output come a
# bell, the error if there was one, and a form feed.
local({
  sink(file(nullfile(), "w"), type = "message")
  for (source in programs) {
    rm(list = ls(globalenv()), envir = globalenv())
    error <- tryCatch({
      for (statement in parse(text = source, keep.source = FALSE)) {
        result <- withVisible(eval(statement, globalenv()))
        if (result$visible) print(result$value)
      }
      ""
    }, error = function(e) paste("Error:", conditionMessage(e)))
    cat("\a", error, "\f", sep = "")
  }
})
