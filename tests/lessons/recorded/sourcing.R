source(file.path(here, "_run.R"))
record_lessons(file.path(here, "..", "sourcing", "lesson.R"))
