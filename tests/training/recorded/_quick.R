# caret collects the garbage before it times each fit, which takes longer than the fits do.
unlockBinding("gc", baseenv())
assign("gc", function(...) NULL, baseenv())
