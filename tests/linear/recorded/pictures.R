# The points and the labels that R's pictures draw.
fits <- list(lm = lm(mpg ~ wt + hp, mtcars), glm = glm(carb ~ wt, poisson, mtcars))
pdf(NULL)
dev.control("enable")
for (name in names(fits)) for (which in c(1, 2, 3, 5)) {
  plot(fits[[name]], which)
  calls <- lapply(recordPlot()[[1]], function(entry) as.list(entry[[2]]))
  of <- function(routine) Filter(function(call) identical(call[[1]]$name, routine), calls)
  points <- of("C_plotXY")[[1]][[2]]
  labels <- Filter(function(texts) length(texts) == 3, lapply(of("C_text"), `[[`, 3))[[1]]
  value(paste(name, which),
        list(x = signif(sort(points$x), 8), y = signif(sort(points$y), 8), labels = labels))
}
