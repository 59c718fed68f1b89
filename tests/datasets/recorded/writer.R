d <- data.frame(
  number = c(1e5, 1 / 3, NA, -1e-20, 123456789012345678, 0, 0.0001, 99999.5, Inf),
  whole = c(100000L, NA, -3:3), text = c('a"b', NA, "", "x,y", letters[1:5]),
  flag = c(TRUE, NA, FALSE), group = factor(c(1, 2, NA)), day = as.Date("2020-01-02") + c(0:7, NA))
value("d", d)
printout("frame", write.csv(d))
printout("no row names", write.csv(d, row.names = FALSE, na = ""))
printout("no quotes", write.csv(mtcars[1:2, 1:3], quote = FALSE))
printout("matrix", write.csv(matrix(1:4, 2)))
printout("vector", write.csv(c(a = 1, b = 2)))
printout("one-way table", write.csv(table(c(1, 1, 2))))
printout("two-way table", write.csv(table(c(1, 1, 2), 1:3)))
