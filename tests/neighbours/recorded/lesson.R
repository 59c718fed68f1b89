source(file.path(here, "..", "..", "lessons", "recorded", "_run.R"))
record_lessons(file.path(here, "_lesson.R"))
