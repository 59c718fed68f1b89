x <- c(-Inf, -3, 0, 0.4, 1, 2, 7, 60, Inf, NA, NaN)
p <- c(0, 1e-6, 0.025, 0.25, 0.5, 0.9, 1, NA, 1.5)
k <- c(-1, 0, 1, 3, 4.5, 10, 11, NA)
for (lower in c(TRUE, FALSE)) {
  for (df in c(1, 2.5, 30, Inf)) {
    print(pt(x, df, lower.tail = lower))
    print(qt(p, df, lower.tail = lower))
    print(pf(x, 3, df, lower.tail = lower))
    print(qf(p, 3, df, lower.tail = lower))
    print(dt(x, df, log = lower))
  }
  for (df in c(1, 2, 9.5)) {
    print(pchisq(x, df, lower.tail = lower))
    print(qchisq(p, df, lower.tail = lower))
    print(dchisq(x, df, log = lower))
  }
  for (prob in c(0, 0.3, 0.5, 1)) {
    print(pbinom(k, 10, prob, lower.tail = lower))
    print(qbinom(p, 10, prob, lower.tail = lower))
    print(dbinom(k, 10, prob, log = lower))
    print(ppois(k, 7 * prob, lower.tail = lower))
    print(qpois(p, 7 * prob, lower.tail = lower))
    print(dpois(k, lambda = 7 * prob, log = lower))
  }
  print(plogis(x, 1, 2, lower.tail = lower))
  print(qlogis(p, 1, 2, lower.tail = lower))
  print(dlogis(x, 1, 2, log = lower))
  print(pnorm(x, 1, 2, lower.tail = lower))
  print(qnorm(p, 1, 2, lower.tail = lower))
  print(dnorm(x, 1, 2, log = lower))
}
qbinom(pbinom(0:10, 10, 0.3), 10, 0.3)
dbinom(c(490000, 500000), 1e6, 0.5)
pchisq(c(a = 1, b = 2), df = 1:2)
pt(matrix(1:4, 2), 3)
dnorm(1, sd = -1)
