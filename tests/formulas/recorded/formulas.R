# What R makes of formulas: their terms, and the values and design matrix of a small frame.
set.seed(1)
d <- data.frame(
  y = round(rnorm(12), 2), a = round(rnorm(12), 2), `b c` = round(runif(12), 2), n = sample(-5:6),
  g = factor(rep(c("u", "v", "w"), 4)), o = ordered(rep(1:4, 3)), l = rep(c(TRUE, FALSE, TRUE), 4),
  s = rep(c("x", "Y"), 6), Sepal.Length = 1:12 / 4, check.names = FALSE
)
value("data", d)

algebra <- c(
  "y ~ .", "y ~ . - a", "y ~ g + .", "y ~ . - a + a", "log(Sepal.Length) ~ .", "I(y > a) ~ .",
  "y ~ g:a + a", "y ~ a * g * l", "y ~ (a + g + l)^2", "y ~ a/g", "y ~ a %in% g", "y ~ (a + g)/l",
  "y ~ . + I(a^2) - a", "y ~ a + a", "y ~ a - 1", "y ~ 0 + a", "y ~ -a + .", "y ~ (a + g):(l + s)",
  "y ~ (a + g + o + s)^3 - o", "y ~ g:a + a:g + l:a", "y ~ a^2", "y ~ (a + g) * (l + s)",
  "y ~ . - (a + g)", "y ~ a + g:l", "y ~ a:g + l", "y ~ g * o", "y ~ o + g", "y ~ g + o",
  "y ~ l + g", "y ~ g + g:l", "y ~ a + a:g", "y ~ g:a + g:l:a", "y ~ g + a:l + a:l:s",
  "y ~ `b c`:s + factor(n > 0)"
)
for (text in algebra) {
  expanded <- terms(as.formula(text), data = d)
  attr(expanded, "intercept") <- 0L
  design <- model.matrix(expanded, d)
  value(paste("terms", text),
        list(labels = attr(expanded, "term.labels"), names = colnames(design), matrix = design))
}

d$a[2] <- NA
d$l[4] <- NA
d$s[5] <- NA
expressions <- c(
  "I(n^2)", "I(n**2)", "I(-n^2)", "I(2^-n)", "I(2^n^0)", "I(a/2+1)", "I(n %% 3)", "I(n%/%-2)", "I(1e5*a+0.10)",
  "log(Sepal.Length)", "log(`b c`,base=2)", "log10(`b c`)", "log1p(`b c`)", "exp(a)", "sqrt(`b c`)",
  "abs(a)", "round(a, 1)", "floor(a)", "I(a>0)", "I(!l)", "I(!a > 0 & l)", "I(a > 0 | l)", "I(s=='x')",
  'I(g != "u")', "I(o >= 3)", "I(n %in% c(1, 2))", "I(n %in% 1:3)", "is.na(a)", "ifelse(a > 0, 'p', 'N')",
  "as.factor(n)", "factor(l)", "factor(s, levels = c('Y', 'x'))", "ordered(n)", "as.numeric(g)",
  "as.integer(a * 3)", "as.character(n)", "pmax(a, 0)", "I(a - mean(a, na.rm = T))", "I(n/max(n))",
  "scale(a)", "cut(n, 3)", "cut(a, c(-Inf, 0, Inf))", "relevel(g, 'w')", "I(pi * (a + n))"
)
for (text in expressions) {
  frame <- model.frame(as.formula(paste("y ~", text)), d, na.action = na.pass)
  column <- frame[[2]]
  if (is.character(column)) column <- factor(column)
  value(paste("expression", text),
        list(name = names(frame)[2], values = if (is.factor(column)) column else as.vector(column)))
}
