"""The compiled loops of naive Bayes, each over one column."""
