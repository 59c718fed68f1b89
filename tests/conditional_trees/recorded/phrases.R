# Each name is the line of Python that must print the same. test_phrases.py has the variables.
suppressMessages(library(party))
fit <- ctree(Species ~ ., iris)
cars <- ctree(mpg ~ wt + hp, mtcars)
kit <- partykit::ctree(Species ~ ., iris)
few <- iris[c(1, 60, 120), ]
graded <- transform(iris, grade = cut(Petal.Length, 3, c("S", "M", "L"), ordered_result = TRUE))
tied <- data.frame(x = c(1:40, NA), y = c(rep(c(0, 20), each = 20), 5))
tiny <- transform(iris, x = Petal.Length * 1e-7)
gaps <- transform(iris, Species = replace(Species, 1, NA))

printout("predict(fit, few)", predict(fit, few))
printout("predict(fit, few, type='prob')", predict(fit, few, type = "prob"))
printout("where(fit, few)", where(fit, few))
printout("head(Predict(cars), 2)", head(Predict(cars), 2))
printout("treeresponse(cars).r[1]", treeresponse(cars)[[1]])
printout("nodes(fit, c(4, 2))", nodes(fit, c(4, 2)))
printout("fit.tree.right.r.criterion", fit@tree$right$criterion)
printout("fit.tree.right.r.prediction", fit@tree$right$prediction)
printout("cars.tree.left.r.weights", cars@tree$left$weights)
printout("cars.tree.psplit.r.splitpoint", cars@tree$psplit$splitpoint)
printout("ctree('Sepal.Width ~ Species', iris).tree.psplit.r.splitpoint",
         ctree(Sepal.Width ~ Species, iris)@tree$psplit$splitpoint)
printout("summary(fit)", summary(fit))
printout("rclass(fit)", class(fit))
printout("length(fit)", length(fit))
printout("ctree('weight > 100 ~ Diet', data('ChickWeight'))", ctree(weight > 100 ~ Diet, ChickWeight))
printout("ctree('Sepal.Width > 3 ~ Species', iris)", ctree(Sepal.Width > 3 ~ Species, iris))
printout("predict(ctree('Sepal.Width > 3 ~ .', iris), few)", predict(ctree(Sepal.Width > 3 ~ ., iris), few))
printout("names(fit)", names(fit))
printout("ctree('Sepal.Length ~ Sepal.Width', iris)", ctree(Sepal.Length ~ Sepal.Width, iris))
printout("ctree('Species ~ grade', graded)", ctree(Species ~ grade, graded))
printout("predict(ctree('grade ~ Species', graded), few)", predict(ctree(grade ~ Species, graded), few))
printout("ctree('y ~ x', tied)", ctree(y ~ x, tied))
printout("ctree('Species ~ .', iris, maxsurrogate=2)",
         ctree(Species ~ ., iris, controls = ctree_control(maxsurrogate = 2)))
printout("head(where(ctree('mpg ~ wt', mtcars, weights=rep(c(0, 2), 16))))",
         head(where(ctree(mpg ~ wt, mtcars, weights = rep(c(0, 2), 16)))))

printout("predict(kit, few)", predict(kit, few))
printout("predict(kit, few, type='node')", predict(kit, few, type = "node"))
printout("head(predict(kit), 2)", head(predict(kit), 2))
printout("head(predict(kit, type='prob'), 2)", head(predict(kit, type = "prob"), 2))
printout("head(fitted(kit), 2)", head(fitted(kit), 2))
printout("summary(kit)", summary(kit))
printout("kit.rloc[3]", kit[3])
printout("kit.r['4']", kit[["4"]])
printout("c(length(kit), width(kit), depth(kit))", c(length(kit), partykit::width(kit), grid::depth(kit)))
printout("nodeids(kit, 3, terminal=True)", partykit::nodeids(kit, 3, terminal = TRUE))
printout("partykit.ctree('Ozone ~ .', data('airquality'))", partykit::ctree(Ozone ~ ., airquality))
printout("partykit.ctree('mpg ~ wt * hp', mtcars, maxdepth=0)",
         partykit::ctree(mpg ~ wt * hp, mtcars, maxdepth = 0))
printout("partykit.ctree('y ~ x', tied, majority=True)", partykit::ctree(y ~ x, tied, majority = TRUE))
printout("predict(partykit.ctree('Species ~ .', iris[50:]), few, type='prob')",
         predict(partykit::ctree(Species ~ ., iris[51:150, ]), few, type = "prob"))
converted <- function(...) partykit::as.party(rpart::rpart(..., model = TRUE))
printout("as_party(rpart('am ~ wt', mtcars, method='class'))", converted(am ~ wt, mtcars, method = "class"))
printout("predict(as_party(rpart('y ~ x', tied)), tied[40:])", predict(converted(y ~ x, tied), tied[41, ]))
printout("head(fitted(as_party(rpart('mpg ~ wt', mtcars))), 2)", head(fitted(converted(mpg ~ wt, mtcars)), 2))

# Where R errs.
printout("ctree('mpg ~ wt + hp - wt', mtcars)", ctree(mpg ~ wt + hp - wt, mtcars))
printout("ctree('Species ~ x', tiny)", ctree(Species ~ x, tiny))
printout("partykit.ctree('x ~ Species', tiny)", partykit::ctree(x ~ Species, tiny))
printout("ctree('mpg ~ wt', mtcars, weights=rep(c(0, 2), 16))", ctree(mpg ~ wt, mtcars, weights = rep(c(0, 2), 16)))
printout("predict(partykit.ctree('Species ~ .', gaps), few, type='prob')",
         predict(partykit::ctree(Species ~ ., gaps), few, type = "prob"))
printout("partykit.ctree('Species ~ .', iris, weights=rep(0.9, 150), maxdepth=2)",
         partykit::ctree(Species ~ ., iris, weights = rep(0.9, 150), maxdepth = 2))
