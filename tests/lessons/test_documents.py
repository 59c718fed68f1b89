import nbclient
import nbformat
import pytest

from rstyle.lessons.cli import main
from tests.processes import environment

DOCUMENT = """\
---
title: "Ağaçlar"
---

# Trees

Some *prose*, with `code`.

```{r setup, include=FALSE}
knitr::opts_chunk$set(echo = TRUE)
```

```{r}
fit <- rpart(Species ~ ., iris)  # grow

table(iris$Species)
```
Not run:

```{r, eval=FALSE}
this is not R
```

````{verbatim}
```{r}
nor is this
```
````

```{r}
#| label: picture
prp(fit)  # drawn
```
"""

IMPORTS = "from rstyle import *\nfrom rstyle.library.base import print\n"


def notebook_of(folder, name, text, status=0):
    (folder / name).write_text(text, encoding="utf-8")
    assert main(["translate", str(folder / name), "-o", str(folder / "lesson.ipynb")]) == status
    notebook = nbformat.read(folder / "lesson.ipynb", as_version=4)
    nbformat.validate(notebook)
    return notebook


@pytest.mark.parametrize("name", ["lesson.Rmd", "lesson.qmd"])
def test_a_document_becomes_a_notebook_with_its_prose(tmp_path, name):
    cells = [(cell.cell_type, cell.source) for cell in notebook_of(tmp_path, name, DOCUMENT).cells]
    assert cells == [
        ("raw", '---\ntitle: "Ağaçlar"\n---'),
        ("code", f'{IMPORTS}\niris = data("iris")\n'),
        ("markdown", "# Trees\n\nSome *prose*, with `code`."),
        ("code", "# knitr::opts_chunk$set(echo = TRUE)"),
        ("code", 'fit = rpart("Species ~ .", iris)  # grow\n\nprint(table(iris.r.Species))'),
        ("markdown", DOCUMENT[DOCUMENT.index("Not run") : DOCUMENT.index("\n\n```{r}\n#|")]),
        ("code", "#| label: picture\nprp(fit);  # drawn"),
    ]


def test_a_script_becomes_a_cell_for_each_paragraph(tmp_path):
    notebook = notebook_of(tmp_path, "lesson.R", "# One\nx <- 1\n\n\nif (x) {\n\n  x\n}\n")
    assert [cell.source for cell in notebook.cells[1:]] == [
        "# One\nx = 1",
        "if x:\n\n    print(x)",
    ]


def test_a_document_becomes_a_script_with_its_prose_as_comments(tmp_path, capsys):
    (tmp_path / "lesson.Rmd").write_text("Prose.\n```{r}\n1\n```\n")
    assert main(["translate", str(tmp_path / "lesson.Rmd")]) == 0
    assert (
        capsys.readouterr().out
        == "from rstyle import *\nfrom rstyle.library.base import print\n\n# Prose.\n\nprint(1)\n\n"
    )


def test_problems_have_the_documents_line_numbers(tmp_path, capsys):
    notebook_of(tmp_path, "lesson.Rmd", "It is `r 1 + 1`.\n\n```{r}\nloess(1)\n```\n", status=1)
    assert [line.split("lesson.Rmd")[1] for line in capsys.readouterr().err.splitlines()] == [
        ":1: not translated: R code within prose is not run in a notebook",
        ":4: not translated: loess() is not in rstyle",
    ]


@pytest.mark.slow
def test_the_notebook_runs(tmp_path):
    notebook = notebook_of(tmp_path, "lesson.Rmd", DOCUMENT)
    inline = environment(MPLBACKEND="module://matplotlib_inline.backend_inline")
    nbclient.NotebookClient(notebook).execute(env=inline)
    table, picture = (output for cell in notebook.cells for output in cell.get("outputs", []))
    assert table.text.split() == ["setosa", "versicolor", "virginica", "50", "50", "50"]
    assert "image/png" in picture.data
