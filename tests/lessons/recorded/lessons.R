source(file.path(here, "_run.R"))
paths <- Sys.glob(file.path(here, "..", "scripts", "*.R"))
record_lessons(paths[basename(paths) != "lecture_algae.R"])
