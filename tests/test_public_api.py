"""What `newsloom` exports can be used from its signatures and docstrings alone."""

import dataclasses
import inspect
import re
import sys

import pytest

import newsloom

EXPORTED = {name: getattr(newsloom, name) for name in newsloom.__all__}
FUNCTIONS = {name: each for name, each in EXPORTED.items() if inspect.isroutine(each)} | {
    f"Archive.{name}": getattr(member, "fget", member)
    for name, member in inspect.getmembers(newsloom.Archive)
    if not name.startswith("_") and (callable(member) or isinstance(member, property))
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_has_a_docstring_and_spells_out_its_options(name):
    parameters = inspect.signature(FUNCTIONS[name]).parameters.values()
    assert FUNCTIONS[name].__doc__
    assert all(each.kind is not each.VAR_KEYWORD for each in parameters)


def test_every_type_that_a_caller_is_handed_is_exported():
    own_types = {
        name
        for module_name, module in list(sys.modules.items())
        for name, each in vars(module).items()
        if module_name.startswith("newsloom") and dataclasses.is_dataclass(each)
    }
    annotations = [inspect.signature(each).return_annotation for each in FUNCTIONS.values()]
    for each in filter(dataclasses.is_dataclass, EXPORTED.values()):
        annotations += [field.type for field in dataclasses.fields(each)]
    handed = set(re.findall(r"\b[A-Z]\w+", " ".join(map(str, annotations))))
    assert handed & own_types <= EXPORTED.keys()
