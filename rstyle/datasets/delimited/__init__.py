"""Tables in text files.

A file goes through `decoding` (bytes to text), `layout` (where the table is, and how it is
written), `body` (its rows, by way of `tokenizing`), `cells` (names and declared
classes), `conversion` (R's types) and `assembly` (the frame). `refusals` stops a table that has two
readings, and `advice` points out what was read as in R but is probably not what the user meant.
"""
