# How R matches, orders and wraps the arguments of a call.
fit <- function(formula, data, ..., subset, na.action, scale) print(match.call())
show <- function(name, call) printout(name, invisible(call))

show("order", fit(y~., scale=FALSE, data=d[i, ], cost=1e5, na.action=na.omit))
show("brackets", fit(f, d[-(1:3), c("a", "b")], weights=d$`b c`, w=d$w, subset=!(d$x > 1) & d$g %in% g))
show("lists", fit(y~., d[1:n, -5], parms=list(prior=c(0.65, .35)), control=rpart.control(cp=10^-3)))
show("long", fit(Kyphosis~Age+Number+Start+log(Age)+I(Number^2)+as.factor(Start)+Age:Number+alpha+beta+gamma+delta+epsilon+zeta+eta+theta+iota+kappa, my_data, method="class"))
show("arithmetic", fit(y~., d, gamma=1/(ncol(d)-1), cost=(a+b)*c^2, class.weights=NULL))
show("members", fit(f, d[[1]], w=d$x + d$a.b, cost=n/d[["x"]], parms=NULL))
show("values", fit(f, d[i, 5L, drop=FALSE], parms=list(a=1, table, b.c=sum(n) - sum(is.na(a))), subset=n > 1))
show("nested", fit(as.formula("y~x"), aggregate(y~x, read.csv("~/d.csv"), sum), w=update(f, .~.+z)))
