"""Tables in text files: `decoding` gives the text, `layout` finds the table in it, `body` splits
its rows, `conversion` types its columns, `assembly` builds the frame, and `advice` points out what
was read as in R but is probably not what the user meant.
"""
