source(file.path(here, "_knit.R"))
beside <- file.path(here, "..", "documents")
cases <- paste(readLines(file.path(beside, "cases.txt"), encoding = "UTF-8"), collapse = "\n")
for (case in strsplit(cases, "(^|\n)==== ")[[1]][-1]) {
  value(sub("\n.*", "", case), runs_of(case, beside))
}
