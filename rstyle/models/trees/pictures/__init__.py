"""Pictures of an rpart tree, and of its complexity table.

A fit becomes nodes (`nodes`), words (`wording`) and blocks of measured labels (`diagrams`), which
`rstyle.graphics.trees` places and draws.
"""
