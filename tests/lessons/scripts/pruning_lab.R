## Lab 4: growing and pruning a classification tree
rm(list = ls())
library(rpart)
library(rpart.plot)

str(kyphosis)
summary(kyphosis)
table(kyphosis$Kyphosis)
round(prop.table(table(kyphosis$Kyphosis)), 3)

# Grow a tree that is too large on purpose
set.seed(123)
fit <- rpart(Kyphosis ~ Age + Number + Start, method = "class", data = kyphosis,
             control = rpart.control(minsplit = 5, cp = 0.001))
print(fit)
printcp(fit)   # the cross-validated error of each subtree
plotcp(fit)

plot(fit, uniform = TRUE, main = "Classification tree for kyphosis")
text(fit, use.n = TRUE, all = TRUE, cex = .8)

# The subtree with the least cross-validated error ...
best.cp <- fit$cptable[which.min(fit$cptable[, "xerror"]), "CP"]
best.cp
# ... and the smallest within one standard error of it
cpt <- fit$cptable
min.row <- which.min(cpt[, 4])
threshold <- cpt[min.row, 4] + cpt[min.row, 5]
one.se <- min(which(cpt[, 4] <= threshold))
cat("1-SE rule: row", one.se, "with", cpt[one.se, "nsplit"], "splits\n")

pfit <- prune(fit, cp = 0.05)
pfit
rpart.plot(pfit, extra = 104, fallen.leaves = TRUE)
round(100 * fit$variable.importance / sum(fit$variable.importance), 1)
sum(pfit$frame$var == "<leaf>")

pred <- predict(pfit, type = "class")
conf.matrix <- table(kyphosis$Kyphosis, pred)
rownames(conf.matrix) <- paste("Actual", rownames(conf.matrix), sep = ":")
colnames(conf.matrix) <- paste("Pred", colnames(conf.matrix), sep = ":")
print(conf.matrix)

new.child <- data.frame(Age = c(12, 120), Number = c(3, 6), Start = c(15, 4))
predict(pfit, newdata = new.child)
summary(pfit, cp = 0.1)
