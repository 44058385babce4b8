import doctest
import pkgutil
from importlib import import_module

import hotwash


def test_the_engines_examples():
    modules = pkgutil.walk_packages(hotwash.__path__, "hotwash.")
    results = [doctest.testmod(import_module(module.name)) for module in modules]
    assert sum(result.attempted for result in results) > 10
    assert not any(result.failed for result in results)
