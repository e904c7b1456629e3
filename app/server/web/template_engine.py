"""Jinja, with less work for each text, printed value and call. The output is the same."""

from collections.abc import Callable, MutableMapping
from gettext import NullTranslations
from types import FunctionType, MethodType
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, Macro
from jinja2.visitor import NodeTransformer
from markupsafe import Markup, escape

from app.resources import TEMPLATES


class _FixedTexts(NodeTransformer):
    """Replaces each `_("text")` that has no values by its translation."""

    def __init__(self, translate: Callable[[str], Markup]) -> None:
        self.translate = translate

    def visit_Call(self, node: nodes.Call) -> nodes.Node:
        match node:
            case nodes.Call(
                node=nodes.Name(name="_"),
                args=[nodes.Const(value=str(text))],
                kwargs=[],
                dyn_kwargs=None,
            ):
                translated = str(self.translate(text))
                return nodes.TemplateData(
                    translated, lineno=node.lineno, environment=node.environment
                )
        return self.generic_visit(node)


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        translate: Any = self.environment.globals["_"]
        super().visit_Template(_FixedTexts(translate).visit(node), frame)

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write("environment.printed(")

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write(")")


class _Context(Context):
    def call(self, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        kind = type(function)
        is_plain = kind in (FunctionType, MethodType) and not hasattr(function, "jinja_pass_arg")
        if not (kind is Macro or is_plain):
            return super().call(function, *args, **kwargs)
        kwargs.pop("_loop_vars", None)
        kwargs.pop("_block_vars", None)
        return function(*args, **kwargs)


class Templates(Environment):
    """The templates in one language. All that they print goes through `say`, and is escaped."""

    code_generator_class = _Generator
    context_class = _Context

    def __init__(self, catalogue: NullTranslations, say: Callable[[Any], Any]) -> None:
        super().__init__(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=True,
            undefined=StrictUndefined,
            extensions=["jinja2.ext.i18n"],
            finalize=say,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._say = say
        self.policies["json.dumps_kwargs"] = {"sort_keys": True, "separators": (",", ":")}
        self.install_gettext_translations(catalogue, newstyle=True)  # type: ignore[attr-defined]
        self.globals["_"] = lambda text, /, **values: Markup(catalogue.gettext(text)) % values

    def printed(self, value: Any) -> str:
        """Unlike `escape`, this does not copy markup, which macros pass up many levels."""
        return value if type(value) is Markup else escape(self._say(value))

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dictionary, because each rendering copies it."""
        return {**self.globals, **(d or {})}
