# The reference R: micromamba create --prefix ./.r --file oracle/environment.yml
channels:
  - conda-forge
dependencies:
  - r-base=4.5
  - r-caret
  - r-catools
  - r-class
  - r-e1071
  - r-gmodels
  - r-islr
  - r-islr2
  - r-ipred
  - r-jsonlite
  - r-kernlab
  - r-knitr
  - r-mass
  - r-mlbench
  - r-mlmetrics
  - r-party
  - r-partykit
  - r-randomforest
  - r-rocr
  - r-rpart
  - r-rpart.plot
  - r-party
  - r-proc
