x <- c(0, 1e5, 123456, 1e-4, 0.0001234, 0.1 + 0.2, 1 / 3, -2.5e-300, 1e15, 1e15 + 2,
       1234567890123456, 99999.99999999999, 100000.1, Inf, -Inf)
value("x", x)
value("as.character", as.character(x))
value("format", vapply(x, format, ""))
value("nsmall", vapply(x, format, "", digits = 3, nsmall = 2))
