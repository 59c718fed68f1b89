"""How a scoring classifier does at each cutoff, under the names of ROCR and, in `proc`, of pROC."""
