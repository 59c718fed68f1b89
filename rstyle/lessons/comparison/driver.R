# Runs lesson.R, from the first folder given and in the second, one statement at a time. A marker ends
# each one's output, and is followed by the statement's first and last line, the files of the
# pictures that it started, and its error, if any.
local({
  folder <- commandArgs(trailingOnly = TRUE)[1]
  marker <- commandArgs(trailingOnly = TRUE)[2]
  setwd(commandArgs(trailingOnly = TRUE)[3])
  devices <- 0
  options(warn = -1, device = function(...) {
    devices <<- devices + 1
    pages <- sprintf("%03d-%%03d.png", devices)
    grDevices::png(file.path(gsub("%", "%%", folder), pages), width = 700, height = 560, res = 96)
    # dev.off() prints the name of Rscript's own device, which this one stands in for.
    open <- .Devices
    open[[grDevices::dev.cur()]][1] <- "pdf"
    assign(".Devices", open, baseenv())
  })

  # A help page is no part of what a lesson prints.
  options(pager = function(...) invisible())

  # rstyle prints a tibble as a data frame, so R does too, under a line that says so.
  setHook(packageEvent("tibble", "onLoad"), function(...) {
    registerS3method("print", "tbl_df", envir = baseenv(), method = function(x, ...) {
      cat("# A tibble, laid out as a data frame\n")
      print(as.data.frame(x))
      invisible(x)
    })
  })

  statements <- parse(file.path(folder, "lesson.R"), keep.source = TRUE, encoding = "UTF-8")
  started <- character()
  for (i in seq_along(statements)) {
    failure <- tryCatch({
      result <- withVisible(eval(statements[[i]], globalenv()))
      # As at R's prompt. print() would list the source of a kernlab kernel.
      if (result$visible) (if (isS4(result$value)) methods::show else print)(result$value)
      ""
    }, error = conditionMessage)
    lines <- attr(statements, "srcref")[[i]][c(7, 8)]
    pictures <- setdiff(list.files(folder, "[.]png$"), started)
    started <- c(started, pictures)
    cat(marker, lines[1], " ", lines[2], " ", paste(pictures, collapse = ","), " ", failure, marker, sep = "",
        file = getConnection(1))  # The screen, even after a sink().
  }
  invisible(grDevices::graphics.off())
}, envir = new.env(parent = baseenv()))
