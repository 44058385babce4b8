"""A network as a file for other tools: BIF, or GeNIe's XDSL."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from unicodedata import normalize

from hotwash.errors import HotwashError
from hotwash.studies.drivers.bins import Variable
from hotwash.studies.drivers.network import Network

FORMATS = ("bif", "xdsl")
_SPELT = {"<": " below ", "≥": " from ", "−": " minus ", ".": "p"}
_KEYWORDS = "network|variable|probability|property|type|discrete|table|default"


def identifiers(names: Iterable[str]) -> list[str]:
    """Both formats take only ASCII letters, digits and underscores, with a letter first.

    >>> identifiers(["First look, km", "2.5 to <4", "Portée", "portée?", "Portee"])
    ['First_look_km', 's_2p5_to_below_4', 'Portee', 'portee_', 'Portee__']
    """
    found: dict[str, str] = {}
    for name in names:
        plain = normalize("NFKD", name.translate(str.maketrans(_SPELT))).encode("ascii", "ignore").decode()
        word = "_".join(re.findall("[A-Za-z0-9]+", plain))
        word = re.sub(_KEYWORDS, lambda keyword: keyword[0].title(), word)
        word = word if word[:1].isalpha() else f"s_{word}"
        while word.lower() in found:
            word += "_"
        found[word.lower()] = word
    return list(found.values())


def exported(network: Network, variables: Sequence[Variable], form: str) -> str:
    import pyagrum

    if form not in FORMATS:
        raise HotwashError(f'A network is exported as {" or ".join(FORMATS)}, not "{form}"')
    model, names = pyagrum.BayesNet("Drivers"), identifiers(each.name for each in variables)
    for name, variable in zip(names, variables, strict=True):
        model.add(pyagrum.LabelizedVariable(name, "", identifiers(variable.states)))
    for child, parents in enumerate(network.parents):
        for parent in reversed(parents):  # its tables run fastest over the parent added first
            model.addArc(parent, child)
        model.cpt(child).fillWith(network.table(child).ravel().tolist())
    with TemporaryDirectory(prefix="hotwash-") as folder:
        path = Path(folder, f"network.{form}")
        pyagrum.saveBN(model, str(path))
        text = path.read_text(encoding="utf-8")
    # Its XDSL lists parents fastest first, where the format has them slowest first.
    return re.sub("(?<=<parents>).*(?=</parents>)", lambda found: " ".join(reversed(found[0].split())), text)
