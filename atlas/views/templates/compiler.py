"""Compiles the site's built-in templates to plainer Python than Jinja does, so that they render quicker.

Jinja tries each `a.b` as an attribute and then as a key, and asks of each call whether it wants the context. These
templates need neither, so in them a dict's key must be written `a["b"]`. A theme with overrides is compiled as usual.
"""

from functools import lru_cache

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

_FOLDERS = ("site/", "shared/macros")
_escape_text = lru_cache(maxsize=16384)(escape)  # most text is on many pages


def cached_escape(value: object) -> object:
    kind = type(value)
    return _escape_text(value) if kind is str else value if kind is Markup else escape(value)


class DirectCodeGenerator(CodeGenerator):
    @property
    def _is_direct(self) -> bool:
        return (self.name or "").startswith(_FOLDERS)

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import cached_escape as escape")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        if self._is_direct:
            self.visit(node.node, frame)
            self.write(f".{node.attr}")
        else:
            super().visit_Getattr(node, frame)

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        if self._is_direct and not (forward_caller or node.dyn_args or node.dyn_kwargs):
            self.visit(node.node, frame)
            self.write("(")
            for argument in (*node.args, *node.kwargs):
                self.visit(argument, frame)
                self.write(", ")
            self.write(")")
        else:
            super().visit_Call(node, frame, forward_caller=forward_caller)

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:
        """Prints nothing for `{{ a if b }}` when b is false, without making an Undefined to say so."""
        for child in node.nodes:
            if isinstance(child, nodes.CondExpr) and child.expr2 is None:
                child.expr2 = nodes.Const("", lineno=child.lineno, environment=self.environment)
        super().visit_Output(node, frame)
