"""The `ctree` of the package partykit, and its form of an rpart tree."""
