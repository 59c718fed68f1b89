n <- n + 1
n
