# Who survived the Titanic? From a contingency table to a classifier
library(e1071)
library(rpart)
data("Titanic")
dim(Titanic)
dimnames(Titanic)$Class
sum(Titanic)
apply(Titanic, c(2, 4), sum)
margin.table(Titanic, 1)
Titanic[, , "Adult", "Yes"]

Titanic_df = as.data.frame(Titanic)
head(Titanic_df)
# One row for each passenger
repeating_sequence = rep.int(seq_len(nrow(Titanic_df)), Titanic_df$Freq)
passengers = Titanic_df[repeating_sequence, ]
passengers$Freq = NULL
head(passengers, 4)
summary(passengers)

with(passengers, table(Sex, Survived))
round(100 * prop.table(table(passengers$Class, passengers$Survived), margin = 1), 1)

nb = naiveBayes(Survived ~ ., data = passengers)
nb
nb_predictions = predict(nb, passengers)
table(nb_predictions, passengers$Survived)

# The table itself will do as well
m <- naiveBayes(Survived ~ ., data = Titanic)
m$tables$Sex

# Bayes' theorem by hand, for a woman in first class
prior <- nb$apriori / sum(nb$apriori)
joint <- prior * nb$tables$Class[, "1st"] * nb$tables$Sex[, "Female"] * nb$tables$Age[, "Adult"]
joint / sum(joint)
predict(nb, data.frame(Class = "1st", Sex = "Female", Age = "Adult"), type = "raw")

# "Women and children first"
passengers$Guess <- "No"
passengers$Guess[passengers$Sex == "Female" | passengers$Age == "Child"] <- "Yes"
mean(passengers$Guess == passengers$Survived)
levels(passengers$Class) <- c("First", "Second", "Third", "Crew")
table(passengers$Class[!passengers$Class %in% c("Crew", "Third")])

set.seed(1)
tree <- rpart(Survived ~ Class + Sex + Age, data = Titanic_df, weights = Freq, minsplit = 2)
tree
