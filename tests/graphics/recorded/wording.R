# The words in pictures and rules of trees. Each answer is named "function fit options".
source(file.path(here, "_drawn.R"))

cars <- transform(mtcars, heavy = wt > 3.3, tiny = qsec / 1e5, huge = disp * 1e4)
fits <- list(
  iris = rpart(Species ~ ., iris),
  two_of_three = rpart(Species ~ ., iris[1:100, ]),
  kyphosis = rpart(Kyphosis ~ ., kyphosis),
  priors = rpart(Kyphosis ~ ., kyphosis, parms = list(prior = c(0.5, 0.5))),
  glass = rpart(Type ~ ., dataset("Glass", "mlbench")),
  votes = rpart(Class ~ ., dataset("HouseVotes84", "mlbench"), cp = 0.001),
  prices = rpart(Price ~ ., cu.summary),
  reliability = rpart(Reliability ~ ., cu.summary),
  ozone = rpart(log(Ozone) ~ ., airquality),
  cars = rpart(mpg ~ heavy + am + vs + tiny + huge + gear, cars, minsplit = 4),
  root = rpart(Species ~ ., iris, cp = 1)
)

each <- function(name, values, ...) lapply(values, function(x) c(setNames(list(x), name), list(...)))
common <- c(
  list(setNames(list(), character())),
  each("digits", c(1, 4, -3), type = 1, extra = 101),
  each("varlen", c(0, -3, 4)), each("faclen", c(0, 1, -2), type = 3),
  each("type", 1:5), each("extra", c(1, 100, 101), under = TRUE),
  each("roundint", FALSE), each("left", FALSE), each("clip_facs", TRUE, type = 4),
  each("clip_right_labs", FALSE, type = 4),
  list(list(prefix = "a ", suffix = "!", split_prefix = "is ", split_suffix = "?", eq = ": ",
            lt = " under ", ge = " from ", facsep = "|", xsep = "/", extra = 1))
)
of_classes <- c(each("extra", c(2:11, 104, 106, 109)), each("extra", c(102, 105:108, 110), under = TRUE),
                each("digits", 3, extra = 104))
texts <- c(each("use_n", c(FALSE, TRUE)), each("pretty", list(0, TRUE), all = TRUE, use_n = TRUE),
           each("minlength", 3, digits = 2, use_n = TRUE), each("splits", FALSE),
           each("fancy", TRUE, pretty = 0, all = TRUE))
rules <- c(each("style", c("wide", "tall", "tallw")),
           each("style", c("wide", "tall", "tallw"), cover = TRUE, nn = TRUE),
           each("digits", 4, roundint = FALSE), each("clip_facs", TRUE), each("varlen", -3, faclen = 2),
           list(list(and_ = " and ", when = " if ", eq = " = ", response_name = "y")))

named <- function(what, fit, options) paste(what, fit, jsonlite::toJSON(options, auto_unbox = TRUE))
for (name in names(fits)) {
  fit <- fits[[name]]
  is_class <- fit$method == "class"
  for (options in c(common, if (is_class) of_classes))
    value(named("prp", name, options), prp_labels(fit, options))
  value(paste("rpart_plot", name, "{}"), drawn_by(rpart.plot, fit, list(box.palette = 0)))
  if (name != "root") for (options in texts)
    value(named("text", name, options), text_labels(fit, options))
  for (options in c(rules, if (is_class) each("extra", c(4, 6, 8, 9, 10))))
    printout(named("rules", name, options), rules_of(fit, options))
}
