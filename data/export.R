# Writes every shipped data set as NAME.csv, and its types and levels into catalogue.json.
# Run from the repository's root: Rscript data/export.R

titles <- list(
  datasets = c(
    airquality = "Daily air quality in New York, summer 1973",
    iris = "Flower measurements of three iris species",
    mtcars = "Fuel use and design of 32 cars from 1973-74",
    Titanic = "People aboard the Titanic by class, sex, age and survival"
  ),
  MASS = c(
    Boston = "House values in Boston's census tracts",
    cats = "Body and heart weights of cats"
  ),
  mlbench = c(
    BostonHousing = "House values in Boston's census tracts, with chas as a factor",
    BreastCancer = "Benign and malignant breast tissue samples",
    Glass = "Chemical make-up of six types of glass",
    HouseVotes84 = "Party and sixteen votes of US representatives in 1984",
    Ozone = "Daily ozone and weather in Los Angeles, 1976",
    Sonar = "Sonar echoes from metal cylinders and rocks",
    Zoo = "Traits of animals in seven classes"
  ),
  rpart = c(
    car.test.frame = "Price, mileage and build of 60 cars from 1990",
    cu.summary = "Price, mileage and reliability of 117 cars from 1990",
    kyphosis = "Spinal deformity in children after surgery"
  )
)

# The shortest decimal that a correctly rounding reader turns back into x. R's own as.numeric
# can be one bit off, so the JSON parser does the checking.
exact_text <- function(x) {
  text <- rep(NA_character_, length(x))
  for (digits in 17:15) {
    candidate <- ifelse(is.na(x), "null", sprintf("%.*g", digits, x))
    exact <- which(jsonlite::fromJSON(paste0("[", paste(candidate, collapse = ","), "]")) == x)
    text[exact] <- candidate[exact]
  }
  stopifnot(identical(is.na(text), is.na(x)))
  text
}

declaration <- function(column) {
  if (is.factor(column)) list(type = class(column)[1], levels = I(levels(column)))
  else list(type = typeof(column))
}

export <- function(name, package) {
  value <- get(data(list = name, package = package, envir = environment()))
  frame <- as.data.frame(value)
  # Some sets spell the row names 1 to n out as text; they print and select like the default ones.
  named <- !identical(rownames(frame), as.character(seq_len(nrow(frame))))
  cells <- frame
  cells[] <- lapply(frame, function(column) if (is.double(column)) exact_text(column) else column)
  write.csv(cells, file.path("data", paste0(name, ".csv")), row.names = named, quote = FALSE)
  list(
    package = package, title = titles[[package]][[name]], class = class(value),
    row_names = named, columns = lapply(frame, declaration)
  )
}

catalogue <- list()
for (package in names(titles)) {
  for (name in names(titles[[package]])) catalogue[[name]] <- export(name, package)
}
jsonlite::write_json(catalogue, "data/catalogue.json", auto_unbox = TRUE, pretty = TRUE)
