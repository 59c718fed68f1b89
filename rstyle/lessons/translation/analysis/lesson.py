"""Runs the stages of the analysis in order."""

from collections.abc import Mapping

from rstyle.language import tree
from rstyle.lessons.translation.analysis.copies import Copies
from rstyle.lessons.translation.analysis.counting import Counting
from rstyle.lessons.translation.analysis.effects import Effects
from rstyle.lessons.translation.analysis.flow import Flow
from rstyle.lessons.translation.analysis.inference import Inference
from rstyle.lessons.translation.analysis.laziness import Laziness
from rstyle.lessons.translation.analysis.scopes import Scopes
from rstyle.lessons.translation.analysis.visibility import Visibility
from rstyle.lessons.translation.data_sets import DataSets
from rstyle.lessons.translation.forms import is_call
from rstyle.lessons.translation.rewriting import Place, Rewriter
from rstyle.lessons.translation.vocabulary import Library


class Lesson:
    """A script, and all that is known of it.

    Attributes:
        statements: Each top-level statement as it was typed, and as it is rewritten.
        nodes: Every node of the rewritten statements.
        words: The names that are taken.
        parameters: The names of its functions' parameters.
        typed_calls: Each call as it was before any rewriting, by its start and its end.
        classes: The strings that it may give values as their class.
    """

    def __init__(self, script: tree.Script, unread: Mapping[int, str]) -> None:
        self.script = script
        typed = [node for statement in script.statements for node in tree.walk(statement)]
        self.typed_calls = {(n.start, n.end): n for n in typed if isinstance(n, tree.Call)}
        library = Library(typed)
        self.data_sets = DataSets(typed, library.loads)
        sources = {n: unread.get(script.line_at(n.start)) for n in typed if is_call(n, "source")}
        rewriter = Rewriter(typed, library, self.data_sets, sources)
        self.statements = {s: rewriter.rewritten(s, Place.STATEMENT) for s in script.statements}
        statements = list(self.statements.values())
        self.nodes = [node for statement in statements for node in tree.walk(statement)]
        self.words = rewriter.words
        functions = (node for node in typed if isinstance(node, tree.Function))
        self.parameters = {p.name for function in functions for p in function.parameters}
        setters = (n for n in self.nodes if is_call(n, "class<-", "attr<-", "structure"))
        self.classes = {n.value for s in setters for n in tree.walk(s) if isinstance(n, tree.Text)}
        self.scopes = Scopes(statements, self.nodes, library, self.data_sets)
        self.flow = Flow(self.scopes, library)
        self.effects = Effects(self.flow)
        self.visibility = Visibility(statements, self.nodes, self.flow)
        self.promised = Laziness(self.flow, self.effects).promised
        self.counting = Counting(self.flow, self.nodes)
        self.kinds = Inference(self.flow, self.counting)
        self.copies = Copies(self.flow)
