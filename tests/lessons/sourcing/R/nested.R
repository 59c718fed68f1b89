source("helpers.R")
print(file.exists("nested.R"))
