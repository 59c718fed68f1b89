site_name: rstyle
site_description: "R's predictive-modelling workflow in Python: same script, same seed, same output."
use_directory_urls: false # So that the built manual can be read from a folder.

theme:
  name: readthedocs
  navigation_depth: 2
  highlightjs: false # It would come from the network. Pygments colours the code instead.
extra_css: [code.css, manual.css]

nav:
  - index.md
  - install.md
  - From R:
      - phrasebook.md
      - packages.md
      - translate.md
      - handouts.md
      - compare.md
      - reading-a-translation.md
      - differences.md
  - From Python:
      - from-python.md
      - scikit-learn.md
  - Data:
      - data.md
      - formulas.md
      - tidyverse.md
      - text.md
  - Models:
      - linear.md
      - trees.md
      - conditional-trees.md
      - forests.md
      - ensembles.md
      - tree-package.md
      - naive-bayes.md
      - svm.md
      - ksvm.md
      - neighbours.md
      - discriminants.md
  - Evaluation:
      - evaluation.md
      - roc.md
      - tuning.md
      - train.md
      - hypothesis-tests.md
  - Output:
      - pictures.md
      - ggplot.md
      - gallery.md
      - printing.md
  - In practice:
      - running.md
      - limits.md
  - Project:
      - benchmarks.md
      - architecture.md
      - exactness.md
      - development.md

# It adds the section Reference, made from the docstrings, and fills in packages.md.
hooks:
  - docs/reference.py
exclude_docs: |
  *.py
  __pycache__/

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            extensions: [docs/shared_arguments.py]
            filters: ["!^_"]
            separate_signature: true
            show_bases: false
            show_if_no_docstring: false
            show_root_full_path: false
            show_root_heading: true
            show_source: false

markdown_extensions:
  - pymdownx.superfences
  - toc:
      permalink: true

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
