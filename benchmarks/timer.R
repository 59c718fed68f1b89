# R's side of harness.py: a call's median seconds, and the peak megabytes of R's heap during it.
.measure <- function(call, batch_seconds, budget_seconds) {
  sink(nullfile())
  on.exit(sink())
  batch <- function(size) {
    start <- unclass(Sys.time())
    suppressWarnings(for (i in seq_len(size)) call())
    (unclass(Sys.time()) - start) / size
  }
  before <- sum(gc(reset = TRUE)[, 2])
  first <- batch(1)
  megabytes <- (sum(gc()[, 6]) - before) * 2^20 / 1e6
  if (first >= 2 * budget_seconds) return(c(first, megabytes))
  size <- floor(batch_seconds / min(batch(1), batch(1))) + 1
  times <- numeric()
  while (length(times) < 3 || sum(times) * size < budget_seconds) times <- c(times, batch(size))
  c(median(times), megabytes)
}
