source(file.path(here, "..", "..", "lessons", "recorded", "_run.R"))
scripts <- c("regression_lab.R", "fields.R", "logistic_lab.R", "selection_lab.R")
suppressWarnings(record_lessons(file.path(here, "..", "scripts", scripts)))
