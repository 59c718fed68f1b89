# Each line of companions.programs is a program, whose translation must answer as R does.
source(file.path(here, "../../programs/recorded/_running.R"))
start <- "library(randomForest); library(rpart); library(kernlab); library(e1071); library(MASS); set.seed(1);"
programs <- grep("^[^#]", readLines(file.path(here, "companions.programs")), value = TRUE)
for (program in paste(start, programs)) printout(program, run_script(program))
