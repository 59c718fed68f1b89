# Preparing a spreadsheet, in the styles of online tutorials.
dataset = read.csv('loans.csv')
dataset = dataset[c(2,3,7)]
dataset = na.omit(read.csv('loans.csv', header=T, na.string=c("", "NA"))[c(2,3,7)])
dataset$Default = factor(dataset$Default, levels = c(0, 1))
library(caTools)
set.seed(123)
split = sample.split(dataset$Default, SplitRatio = 0.75)
training_set = subset(dataset, split == TRUE)
test_set = subset(dataset, split == "FALSE")
training_set[, 1:2] = scale(training_set[, 1:2])
test_set[, 1:2] = scale(test_set[, 1:2])
library(e1071)
classifier = naiveBayes(x = training_set[-3], y = training_set$Default)
classifier
y_pred = predict(classifier, newdata = test_set[-3])
cm = table(test_set[, 3], y_pred)
print(cm)
set = training_set
X1 = seq(min(set[, 1]) - 1, max(set[, 1]) + 1, by = 0.1)
X2 = seq(min(set[, 2]) - 1, max(set[, 2]) + 1, by = 0.1)
grid_set = expand.grid(X1, X2)
colnames(grid_set) = c('Age', 'Income')
y_grid = predict(classifier, newdata = grid_set)
plot(set[, -3], main = 'NB (Training set)', xlab = 'Age', ylab = 'Income', xlim = range(X1), ylim = range(X2))
points(grid_set, pch = '.', col = ifelse(y_grid == 1, 'springgreen3', 'tomato'))
points(set, pch = 21, bg = ifelse(set[, 3] == 1, 'green4', 'red3'))
table(y_grid == 1)
accuracy_Test <- sum(diag(cm)) / sum(cm)
print(paste('Accuracy for test', accuracy_Test))
loans <- read.csv("loans.csv")
shuffle_index <- sample(1:nrow(loans))
head(shuffle_index)
loans <- loans[shuffle_index, ]
tail(loans)
create_train_test <- function(data, size = 0.8, train = TRUE) {
    n_row = nrow(data)
    total_row = size * n_row
    train_sample <- 1: total_row
    if (train == TRUE) {
        return (data[train_sample, ])
    } else {
        return (data[-train_sample, ])
    }
}
data_train <- create_train_test(loans, 0.8, train = TRUE)
data_test <- create_train_test(loans, 0.8, train = FALSE)
dim(data_train)
prop.table(table(data_train$Default))
library(rpart)
library(rpart.plot)
fit <- rpart(Default~., data = data_train, method = 'class')
rpart.plot(fit, extra = 106)
predict_unseen <-predict(fit, data_test, type = 'class')
table_mat <- table(data_test$Default, predict_unseen)
table_mat
mean(predict_unseen == data_test$Default)
sum(predict_unseen == 1); sum(predict_unseen == "1")
accuracy_tune <- function(fit) {
    predict_unseen <- predict(fit, data_test, type = 'class')
    table_mat <- table(data_test$Default, predict_unseen)
    accuracy_Test <- sum(diag(table_mat)) / sum(table_mat)
    accuracy_Test
}
control <- rpart.control(minsplit = 4,
    minbucket = round(5 / 3),
    maxdepth = 3,
    cp = 0)
tune_fit <- rpart(Default~., data = data_train, method = 'class', control = control)
accuracy_tune(tune_fit)
loans$Purpose[loans$Purpose == "car"] <- "auto"
loans$Income[loans$Income > 70] <- 70
loans[loans == "education"] <- NA
colSums(is.na(loans))
summary(loans)
loans$Young <- 0
loans$Young[loans$Age < 25] <- 1
prop.table(table(loans$Young, loans$Default),1)
submit <- data.frame(ID = data_test$ID, Default = predict_unseen)
head(submit)
for (col in c("Purpose", "Home.owner")) loans[[col]] <- as.factor(loans[[col]])
for (col in names(loans)) { if (is.numeric(loans[, col])) cat(col, mean(loans[, col], na.rm=T), "\n") else print(levels(loans[,col])) }
cols <- c("Default", "Young")
loans[cols] <- lapply(loans[cols], factor)
str(loans)
loans[, sapply(loans, is.numeric)][1:2, ]
loans <- loans[, !(names(loans) %in% c("ID", "Young"))]
names(loans)
sapply(loans, class)
loans[order(-loans$Amount, loans$Age), ][1:3, ]
nrow(loans[loans$Age > 60 & loans$Default == 0, ])
class(loans); class(loans$Age)
length(unique(loans$Purpose))
which(is.na(loans$Income))
round(cor(loans[, c("Age", "Amount")]), 2)
mean(loans$Age[loans$Default == 1]) - mean(loans$Age[loans$Default == 0])
names(which.max(table(loans$Purpose)))
sort(table(loans$Purpose), decreasing = TRUE)[1]
t1 <- table(loans$Home.owner)
t1["yes"] / sum(t1)
t1[["no"]]
