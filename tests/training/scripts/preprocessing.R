library(caret)
air <- airquality[3:12, 1:4]; air$g <- factor(rep(1:2, 5)); air$k <- 1
p <- preProcess(air); p; p$mean; p$std; p$method; p$dim; predict(p, air)[1:3, ]
p <- preProcess(air, c("medianImpute", "range"), rangeBounds = c(-1, 2))
p; p$ranges; p$median; predict(p, air)[1:3, ]
p <- preProcess(air, c("zv", "center", "nzv")); p; p$method; predict(p, air)[1:2, ]
p <- preProcess(iris, "pca"); p; p$rotation; p$numComp; predict(p, iris)[1:2, ]
preProcess(mtcars, method = c("center", "scale", "pca"), pcaComp = 3)
head(predict(preProcess(airquality, c("medianImpute", "pca")), airquality))
predict(preProcess(as.matrix(iris[1:4])), as.matrix(iris[1:2, 1:4]))
preProcess(data.frame(rare = c(rep(0, 98), 1, 2), f = factor(rep("u", 100)), x = 1:100), "nzv")
sprintf("%.17g", predict(preProcess(mtcars), mtcars)$disp[1:6])

w <- data.frame(y = 1:4, g = factor(c("a", "b", "c", NA)), s = c("u", "v", "u", "v"),
                l = c(TRUE, FALSE, TRUE, TRUE), x = c(1.5, 2, 3, 4), o = ordered(c(1, 2, 3, 1)))
v <- dummyVars(y ~ ., w); v; v$vars; v$facVars; predict(v, w)
v <- dummyVars(~ ., w, fullRank = TRUE); v; predict(v, w)
predict(dummyVars(" ~ g:s + g * x", w, sep = "_"), w)
v <- dummyVars(~ g * x + s, w, levelsOnly = TRUE); v; predict(v, w)
predict(dummyVars(~ factor(y) + g - 1, w, fullRank = TRUE), w, na.action = na.omit)
head(data.frame(predict(dummyVars("~ .", data = iris), newdata = iris)), 2)

few <- data.frame(a = c(rep(1, 39), 2), k = 1, n = NA, f = factor(c(rep("u", 39), "v"), c("u", "v", "w")),
                  s = rep(c("x", "y"), 20), m = c(NA, NA, rep(0, 37), 1), z = 1:40)
nearZeroVar(few, saveMetrics = TRUE); nearZeroVar(few); nearZeroVar(few, names = TRUE)
nearZeroVar(few, freqCut = 37); nearZeroVar(few, uniqueCut = 4.9); nearZeroVar(few$a)
nearZeroVar(iris); nearZeroVar(iris, names = TRUE)
nearZeroVar(unname(as.matrix(few[c(1, 2, 7)])), saveMetrics = TRUE)
