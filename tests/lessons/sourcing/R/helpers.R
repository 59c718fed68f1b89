library(rpart)

# The share of wrong guesses.
error.rate <- function(truth, guess) mean(truth != guess)
runif(2)
print(table(iris$Species))
