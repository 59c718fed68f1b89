source(file.path(here, "_quick.R"))
source(file.path(here, "..", "..", "lessons", "recorded", "_run.R"))
record_lessons(Sys.glob(file.path(here, "..", "scripts", "*.R")))
