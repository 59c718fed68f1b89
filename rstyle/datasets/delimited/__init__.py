"""Tables in text files.

A file goes through `decoding` (bytes to text), `layout` (where the table is, and how it is
written), `body` (its cells, by way of `tokenizing` and `numerals`), `conversion` (R's types) and
`assembly` (names and rows). `advice` then points out what was read as in R but is probably not
what the user meant.
"""
