# Runs R code as a script of its own, up to its first error. Then comes a bell, and that error.
run_script <- function(source) {
  variables <- new.env(parent = globalenv())
  attached <- search()
  on.exit(for (name in setdiff(search(), attached)) detach(name, character.only = TRUE))
  error <- tryCatch({
    for (statement in parse(text = source, keep.source = FALSE)) {
      result <- withVisible(eval(statement, variables))
      if (result$visible) print(result$value)
    }
    ""
  }, error = function(e) paste("Error:", conditionMessage(e)))
  cat("\a", error, sep = "")
}

invisible(mem.maxVSize(2000))  # Megabytes. Now and then a generated program asks for far more.
sink(file(nullfile(), "w"), type = "message")
