"""Finding call signs: which columns hold them, and where they stand in other text."""

import hashlib
import re
from collections.abc import Iterable

_PEOPLE = {"crew", "aircrew", "pilot", "copilot", "wso", "navigator", "operator", "controller", "squadron", "team"}
_AIRCRAFT = {"shooter", "target", "victim", "killer", "attacker", "aircraft", "wingman", "lead", "flight", "callsign"}
_QUALIFIERS = {"blue", "red", "name", "id", "no", "number", "member", "tail"}
_BLANKS = {"", "na", "none", "unknown"}
_ORDINARY = {
    *_PEOPLE, *_AIRCRAFT, *_QUALIFIERS,
    *("run", "side", "shot", "shots", "roll", "kill", "miss", "intercept", "wasted", "unknown", "outcome", "targets"),
    *("weapon", "missile", "tactic", "scenario", "mission", "time", "file", "row", "rows", "ordered", "arriving"),
    *("typed", "logged", "set", "whole", "end", "game", "csv", "the", "and", "for", "one", "two", "three", "four"),
    *("am", "an", "as", "at", "be", "by", "do", "go", "he", "if", "in", "is", "it", "me", "my", "of", "on", "or"),
    *("so", "to", "up", "us", "we"),
}  # fmt: skip
_DETERMINERS = {"the", "a", "each", "every", "this", "that", "one"}
_WORD = re.compile(r"\d+(?:[.,:]\d+)*%?|[^\W\d_](?:(?!(?<=[a-z])[A-Z])[^\W\d_])*")
"""A number, or letters as far as the next capital that follows a small letter."""
_LONGEST = 12  # words in a call sign

Key = tuple[str, ...]


def _words(text: str) -> Key:
    return tuple(word.casefold() for word in _WORD.findall(text))


def _kind(word: str) -> str | None:
    return "people" if word in _PEOPLE else "aircraft" if word in _AIRCRAFT else None


def kind_of(column: str) -> str | None:
    """Whether a column names people or aircraft. `target id` does, and `target range` and `targets` do not."""
    words = _words(re.sub(r"(?i)call.?signs?", "callsign", column))
    kinds = [kind for word in words if (kind := _kind(word))]
    only_names = all(_kind(word) or word in _QUALIFIERS or word.isdecimal() for word in words)
    return kinds[-1] if kinds and (only_names or "callsign" in words) else None


def _ambiguous(joined: str) -> bool:
    """Whether a name could as well be a number, a letter or an everyday word."""
    return len(joined) < 2 or joined in _ORDINARY or not any(map(str.isalpha, joined))


def _key(kind: str, name: str) -> Key:
    """Crew 1 and target 1 are two things, but Viper 1 is one thing in any column."""
    words = tuple(re.findall(r"\d+|[^\W\d_]+", name.casefold())) or (name,)
    return (kind if _ambiguous("".join(words)) else "", *words)


class CallSigns:
    """An alias for each call sign, and for each distinctive word of one, such as the Viper of Viper 1."""

    def __init__(self, names: Iterable[tuple[str, str]]):
        """`names` are (kind, call sign)."""
        named = sorted({(kind, name) for kind, name in names if not self._blank(name)})
        words = {word for _, name in named for word in re.findall(r"[^\W\d_]{3,}", name.casefold())} - _ORDINARY
        named += [("", word) for word in sorted(words)]
        keys = {_key(*each) for each in named}
        salt = hashlib.sha256(repr(sorted(keys)).encode()).digest()  # or crew 1 would be the first alias
        shuffled = sorted(keys, key=lambda key: hashlib.sha256(salt + repr(key).encode()).digest())
        self._aliases = {key: f"Anon-{number:02}" for number, key in enumerate(shuffled, start=1)}
        self._spelt: dict[tuple[str, str], str] = {}
        for kind, name in named:
            key = _key(kind, name)
            self._spelt.setdefault((key[0], "".join(_words(name))), self._aliases[key])

    @staticmethod
    def _blank(name: str) -> bool:
        return name.casefold().strip(" -–?").replace("/", "") in _BLANKS

    def alias(self, kind: str, name: str) -> str:
        """For a cell of a column of call signs."""
        return name if self._blank(name) else self._aliases[_key(kind, name)]

    def hidden(self, text: str) -> str:
        """Any other text. A name such as A or 1 is taken for a call sign only after a word such as crew."""
        found = list(_WORD.finditer(text))
        words = [each.group().casefold() for each in found]
        parts, copied, at, cue = [], 0, 0, None
        while at < len(found):
            article = found[at].group() == "a" and at > 1 and words[at - 2] in _DETERMINERS  # gave the crew a rest
            if not re.fullmatch(r"[ _#:=/&,-]{0,3}", text[found[at - 1].end() : found[at].start()]) or article:
                cue = None
            if match := self._longest(text, found[at : at + _LONGEST], cue):
                length, alias = match
                parts += [text[copied : found[at].start()], alias]
                at += length
                copied = found[at - 1].end()
                cue = cue if cue and cue.endswith("+") else None
                continue
            if kind := _kind(words[at]):
                cue = kind
            elif kind := _kind(words[at].removesuffix("s")):
                cue = f"{kind}+"  # crews A, B and C
            elif not (cue and cue.endswith("+") and words[at] in ("and", "or")):
                cue = None
            at += 1
        return "".join([*parts, text[copied:]])

    def _longest(self, text: str, found: list[re.Match[str]], cue: str | None) -> tuple[int, str] | None:
        """The call sign that starts at the first of these words: how many words it takes, and its alias."""
        best, joined = None, ""
        for at, word in enumerate(found):
            gap = text[found[at - 1].end() : word.start()] if at else ""
            if len(gap) > 3 or (joined[-1:].isdecimal() and word.group()[0].isdecimal() and gap not in "-_"):
                break
            joined += word.group().casefold()
            spellings = [("", joined), ((cue or "").rstrip("+"), joined)]
            if len(word.group()) > 3:
                spellings.append(("", joined.removesuffix("s")))
            if alias := next(filter(None, map(self._spelt.get, spellings)), None):
                best = at + 1, alias
        return best
