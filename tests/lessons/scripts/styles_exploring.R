# Groups
aggregate(mpg ~ am + cyl, mtcars, mean)
aggregate(Ozone ~ Month, data = airquality, median)
aggregate(cbind(Ozone, Wind) ~ Month, data = airquality, FUN = function(x) sum(x) / length(x))
aggregate(. ~ Species, iris, max)
aggregate(Species ~ ., iris[c(1, 2, 3, 60), 4:5], length)
aggregate(airquality$Ozone, by = list(hot = airquality$Temp > 80), FUN = mean, na.rm = TRUE)
aggregate(airquality[, 1:2], list(month.abb[airquality$Month], airquality$Ozone > 60), mean)
means <- aggregate(iris[1:2], iris["Species"], "mean")
str(means)
month.name[1:2]

# Masks with missing values
aq <- airquality
mean(aq$Wind[aq$Ozone > 60], na.rm = TRUE)
max(aq[aq$Ozone > 60 & aq$Month == 7, "Temp"], na.rm = T)
sum(aq[aq$Ozone > 160, ]$Temp, na.rm = TRUE)
aq <- transform(aq, Temp = (Temp - 32) / 1.8, windy = Wind > 10, Month = factor(Month))
head(aq, 3)
levels(aq$Month)

# Rates among no cases
truth <- factor(c("no", "yes", "yes"))
for (cutoff in c(0.5, 1)) {
  guess <- factor(ifelse(c(0.2, 0.4, 0.9) > cutoff, "yes", "no"), levels = levels(truth))
  cm <- table(truth, guess)
  tp <- sum(guess == "yes" & truth == "yes")
  fp <- sum(guess == "yes" & truth == "no")
  cat(cm[2, 2] / sum(cm[, 2]), tp / (tp + fp), 1 / sum(guess == "yes"), "\n")
}

# Lists
folds <- split(1:6, rep(1:3, 2))
for (i in 1:2) print(unlist(folds[-i]))
parts <- list(1:2, 3:4, 5:6)
parts[-1]
sapply(strsplit(c("Doe, Jane", "Roe, Ann"), ", "), "[", 2)
sapply(list(a = list(n = 1), b = list(n = 2)), `[[`, "n")
length(names(parts))
c(NROW(iris), NROW(truth), length(NULL))
cat(strrep("=", 5), toString(levels(truth)), "\n")

# Results
cm <- table(mtcars$cyl, mtcars$gear)
sum(cm[row(cm) != col(cm)]) / sum(cm)
errors <- c(tree = 0.2, svm = 0.1)
errors[which.min(errors)]
truth[which.max(errors)]
library(e1071)
set.seed(1)
summary(tune(svm, Species ~ ., data = iris, ranges = list(cost = 1:2)))$best.parameters
table(aq$Month[aq$Ozone > 50])

# Doubles as positions, counts and powers
for (power in 4:5) cat(10^power, 2 * 10^(power + 1), "\n")
half <- 4 / 2
parts[[half]]
for (manual in unique(mtcars$am)) print(parts[[manual + 1]])
parts[[sqrt(25)]] <- 0
length(parts)
length(vector("list", half))
