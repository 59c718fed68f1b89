# Writes the tables beside it: Rscript export.R
write_table <- function(rows, file) write.csv(rows, file, row.names = FALSE, quote = FALSE, na = "")
hex <- function(colours) rgb(t(col2rgb(colours)), maxColorValue = 255)

write_table(data.frame(name = colors(), colour = hex(colors())), "names.csv")

info <- RColorBrewer::brewer.pal.info
sizes <- lapply(rownames(info), function(name) {
  colours <- sapply(3:info[name, "maxcolors"], function(n) {
    paste(RColorBrewer::brewer.pal(n, name), collapse = " ")
  })
  data.frame(name, colours)
})
write_table(do.call(rbind, sizes), "brewer.csv")

paths <- function(palettes, file) {
  class(palettes) <- "data.frame"
  palettes$type <- sub(" .*", "", palettes$type)
  write_table(cbind(name = rownames(palettes), palettes[names(palettes) != "fixup"]), file)
}
paths(colorspace::hcl_palettes(), "hcl.csv")
paths(colorspace::divergingx_palettes(), "hcl-two-armed.csv")
