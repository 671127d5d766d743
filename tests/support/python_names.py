"""The public Python names of the product, with the arguments that each takes."""

import ast
import inspect
from importlib import import_module

from tests.support.service import ROOT

APPS = ("audit", "payouts", "tables", "casino")
# Importing these starts a program.
_PROGRAMS = ("casino.__main__", "casino.asgi")


def public_names():
    """By module, each name that it defines, with the arguments of whatever can be called."""
    found = {}
    for path in sorted(path for app in APPS for path in (ROOT / app).rglob("*.py")):
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        if name not in _PROGRAMS:
            module = import_module(name)
            names = _defined(ast.parse(path.read_text()).body)
            found[name] = {each: arguments(find(module, each)) for each in names}
    return found


def find(module, dotted_name):
    """Return a module's attribute, or a class's: `Turn.timed`."""
    found = module
    for name in dotted_name.split("."):
        found = getattr(found, name)
    return found


def arguments(thing):
    """List the name and kind of each argument, and whether it must be given."""
    if not (inspect.isfunction(thing) or inspect.ismethod(thing) or inspect.isclass(thing)):
        return None
    try:
        # A route's handler is called with a request, whatever the function inside it takes.
        signature = inspect.signature(thing, follow_wrapped=not hasattr(thing, "roles"))
    except ValueError:
        return None
    return [
        [each.name, each.kind.name, each.default is each.empty]
        for each in signature.parameters.values()
    ]


def _defined(statements):
    names = []
    for statement in statements:
        if isinstance(statement, ast.FunctionDef):
            names.append(statement.name)
        elif isinstance(statement, ast.ClassDef):
            names.append(statement.name)
            methods = [each for each in statement.body if isinstance(each, ast.FunctionDef)]
            names += [f"{statement.name}.{method.name}" for method in methods]
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            names += [
                node.id
                for node in ast.walk(statement)
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
                if not _is_a_loop_variable(node, statement)
            ]
    return [name for name in names if not name.startswith("_") and "._" not in name]


def _is_a_loop_variable(name, statement):
    loops = (node for node in ast.walk(statement) if isinstance(node, ast.comprehension))
    return any(name in ast.walk(loop) for loop in loops)
