"""Keep the import paths of earlier releases working, from each app's ``moved.toml``.

The table has up to four sections:

``modules``
    An old module, and the module that has its contents now.
``names``
    An old function, class or constant that was renamed, or went somewhere else than its module.
``arguments``
    An old keyword argument, and its name now. It applies to functions reached by an old path.
``attributes``
    An old attribute of a class, and its name now.

Nothing in the project uses an old path, so this costs a running service nothing.
"""

import functools
import inspect
import sys
import tomllib
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any


def keep_old_paths(package_file: str) -> None:
    """Serve the old paths that are listed in the ``moved.toml`` beside an app's ``__init__.py``."""
    table = tomllib.loads(Path(package_file).with_name("moved.toml").read_text(encoding="utf-8"))
    sys.meta_path.insert(0, Moves(table))


class Moves(MetaPathFinder, Loader):
    """One app's table of moves, as an import hook."""

    def __init__(self, table: Mapping[str, dict[str, str]]) -> None:
        self.modules = table.get("modules", {})
        self.names = table.get("names", {})
        self.arguments = table.get("arguments", {})
        self.attributes = table.get("attributes", {})
        classes = map(_parent, self.attributes)
        self._changed_modules = {_parent(path) for path in (*self.names, *classes)}

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Claim a module that has moved, or one that is still there and has lost a name."""
        if fullname in self.modules:
            has_submodules = fullname in map(_parent, self.modules)
            return ModuleSpec(fullname, self, is_package=has_submodules)
        if fullname not in self._changed_modules:
            return None
        spec = PathFinder.find_spec(fullname, path)
        if spec and spec.origin:
            spec.loader = _ChangedModuleLoader(fullname, spec.origin, self)
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """Give an old module the contents of its successor."""
        successor = import_module(self.modules[module.__name__])
        own_names = [_leaf(path) for path in self.names if _parent(path) == module.__name__]
        kept_names = [name for name in vars(successor) if not name.startswith("_")]
        module.__doc__ = successor.__doc__
        vars(module).update(__moves__=self, __all__=sorted({*own_names, *kept_names}))

    def find(self, module: str, name: str) -> Any:
        """Return what an old path stands for, or raise ``AttributeError``."""
        path = f"{module}.{name}"
        if path in self.modules:
            return import_module(path)
        if path not in self.names and module not in self.modules:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        found = getattr(*self.home_of(module, name))
        if inspect.isfunction(found):
            return _with_old_arguments(found, tuple(self.arguments.items()))
        return found

    def home_of(self, module: str, name: str) -> tuple[Any, str]:
        """Return the module or class that holds an old name now, and its name there."""
        path = self.names.get(f"{module}.{name}") or f"{self.modules[module]}.{name}"
        return resolve_name(_parent(path)), _leaf(path)


class _OldModule(ModuleType):
    """A module that has moved. Reading or patching one of its names reaches the real thing."""

    __moves__: Moves

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self.__moves__.find(self.__name__, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("__") or isinstance(value, _OldModule):
            super().__setattr__(name, value)  # The import system's own bookkeeping.
        else:
            home, new_name = self.__moves__.home_of(self.__name__, name)
            setattr(home, new_name, value)

    def __delattr__(self, name: str) -> None:
        delattr(*self.__moves__.home_of(self.__name__, name))

    def __dir__(self) -> list[str]:
        return list(vars(self)["__all__"])


class _ChangedModuleLoader(SourceFileLoader):
    """Loads a module as usual, and then gives it back the names that it has lost."""

    def __init__(self, fullname: str, path: str, moves: Moves) -> None:
        super().__init__(fullname, path)
        self.moves = moves

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = functools.partial(self.moves.find, module.__name__)
        for path, new_name in self.moves.attributes.items():
            class_path = _parent(path)
            if _parent(class_path) == module.__name__:
                setattr(getattr(module, _leaf(class_path)), _leaf(path), _alias_of(new_name))


def _alias_of(name: str) -> property:
    return property(
        lambda instance: getattr(instance, name),
        lambda instance, value: setattr(instance, name, value),
    )


@functools.cache
def _with_old_arguments(
    function: Callable[..., Any], renamed: tuple[tuple[str, str], ...]
) -> Callable[..., Any]:
    """Wrap a function to take its old keyword arguments, if any of them was renamed."""
    signature = inspect.signature(function)
    new_names = {old: new for old, new in renamed if new in signature.parameters}
    if not new_names:
        return function

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        return function(*args, **{new_names.get(name, name): kwargs[name] for name in kwargs})

    old_names = {new: old for old, new in new_names.items()}
    parameters = [
        parameter.replace(name=old_names.get(name, name))
        for name, parameter in signature.parameters.items()
    ]
    vars(call)["__signature__"] = signature.replace(parameters=parameters)
    return call


def _parent(path: str) -> str:
    return path.rpartition(".")[0]


def _leaf(path: str) -> str:
    return path.rpartition(".")[2]
