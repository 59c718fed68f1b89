# Homework 3: a straight line
import numpy as np

from rstyle import cat, data

mtcars = data("mtcars")
slope, intercept = np.polyfit(mtcars["wt"], mtcars["mpg"], deg=1)
cat("slope:", round(slope, 3), "\n")
