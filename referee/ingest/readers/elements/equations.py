"""Write an equation on one line, as a player would type it: (L+1)/2, 2^n, √(x)."""

import re
from collections.abc import Iterable

from lxml.etree import _Element as Xml

from referee.ingest.readers.package import children, local_name

_ONE_TERM = re.compile(r"\d+(?:[.,]\d+)?|[^\W\d]+|\([^()]*\)|.?")
_UNSEEN = str.maketrans({"\u2061": " ", "\u2062": " ", "\u2063": ",", "\u2064": " "})
_APART = "\x00"  # around a fraction or a power: a space if a digit or a letter would touch it
_TOUCHING = re.compile(rf"(?<=[^\W_]){_APART}+(?=[^\W_])")
_TEX_SIGNS = {"times": "×", "cdot": "·", "div": "÷", "pm": "±", "le": "≤", "leq": "≤", "ge": "≥"}
_TEX_SIGNS |= {"geq": "≥", "ne": "≠", "neq": "≠", "lfloor": "⌊", "rfloor": "⌋", "lceil": "⌈"}
_TEX_SIGNS |= {"rceil": "⌉", "sqrt": "√", "sum": "∑", "to": "→", "rightarrow": "→", "quad": " "}
_TEX_SIGNS |= dict.fromkeys(("left", "right", "text", "mathrm", "mathbf", "displaystyle"), "")
_TEX_COMMAND = re.compile(r"\\([a-zA-Z]+|.)")
_TEX_GROUP = re.compile(r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}|([\^_√])\{([^{}]*)\}")
_TEX_DEPTH = 5


def of_omml(equation: Xml) -> str:
    """The text of one of Word's equations."""
    return _finished(_omml(equation))


def of_mathml(equation: Xml) -> str:
    return _finished(_mathml(equation))


def of_tex(source: str) -> str:
    """The text of a formula in TeX. A command that is not plain arithmetic stays as typed."""
    text = re.sub(r"\\(?:text|mathrm|mathbf)\{([^{}]*)\}", r"\1", source)
    text = _TEX_COMMAND.sub(lambda found: _TEX_SIGNS.get(found[1], found[0]), text)
    for _ in range(_TEX_DEPTH):
        text = _TEX_GROUP.sub(
            lambda x: x[3] + _term(x[4]) + _APART if x[3] else _fraction(x[1], x[2]), text
        )
    return _finished(re.sub(r"\\[ ,;!]", " ", text).replace(r"\%", "%"))


def _finished(text: str) -> str:
    return " ".join(_TOUCHING.sub(" ", text.translate(_UNSEEN)).replace(_APART, "").split())


def _term(text: str) -> str:
    text = _finished(text)
    return text if _ONE_TERM.fullmatch(text) else f"({text})"


def _fraction(above: str, below: str) -> str:
    return f"{_APART}{_term(above)}/{_term(below)}{_APART}"


def _scripts(base: str, below: str = "", above: str = "") -> str:
    return base + (below and f"_{_term(below)}") + (above and f"^{_term(above)}") + _APART


def _root(base: str, degree: str = "") -> str:
    return f"{_term(base)}^(1/{_term(degree)})" if degree else f"√{_term(base)}{_APART}"


def _fenced(parts: Iterable[str], opening: str, separator: str, closing: str) -> str:
    return opening + separator.join(parts) + closing


def _omml(node: Xml) -> str:
    name = local_name(node)
    if name == "t":
        return node.text or ""
    if name in ("del", "moveFrom", "phant") or name.endswith("Pr") or _is_struck(node):
        return ""
    inner = [(local_name(child), _omml(child)) for child in children(node)]
    part = dict(inner)
    base, below, above = (part.get(each, "") for each in ("e", "sub", "sup"))

    def sign(setting: str, default: str) -> str:
        found = node.find(f"{{*}}{name}Pr/{{*}}{setting}")
        return default if found is None else str(next(iter(found.attrib.values()), default))

    match name:
        case "f":
            return _fraction(part.get("num", ""), part.get("den", ""))
        case "sSup" | "sSub" | "sSubSup":
            return _scripts(base, below, above)
        case "rad":
            return _root(base, part.get("deg", ""))
        case "nary":
            return f"{_scripts(sign('chr', '∫'), below, above)} {base}"
        case "d":
            terms = (text for tag, text in inner if tag == "e")
            return _fenced(terms, sign("begChr", "("), sign("sepChr", "|"), sign("endChr", ")"))
        case "m" | "eqArr" | "oMathPara":
            return "; ".join(text for _, text in inner if text)
        case "mr" | "sPre" | "limLow" | "limUpp":
            return " ".join(text for _, text in inner)
        case "func":
            return _APART.join(text for _, text in inner)
    return "".join(text for _, text in inner)


def _is_struck(run: Xml) -> bool:
    marks = (run.find(f"{{*}}rPr/{{*}}{name}") for name in ("strike", "dstrike", "vanish"))
    return any(m is not None and not {"0", "false"} & set(m.attrib.values()) for m in marks)


def _mathml(node: Xml) -> str:
    name = local_name(node)
    if name in ("annotation", "annotation-xml", "mphantom") or "strike" in node.get("notation", ""):
        return ""
    parts = [_mathml(child) for child in children(node)]
    first, second, third, *_ = *parts, "", "", ""
    match name:
        case "mfrac":
            return _fraction(first, second)
        case "msup" | "mover":
            return _scripts(first, above=second)
        case "msub" | "munder" | "msubsup" | "munderover":
            return _scripts(first, second, third)
        case "msqrt":
            return _root("".join(parts))
        case "mroot":
            return _root(first, second)
        case "mfenced":
            separator = node.get("separators", ",")[:1]
            return _fenced(parts, node.get("open", "("), separator, node.get("close", ")"))
        case "mtable":
            return "; ".join(parts)
        case "mtr" | "mspace" | "mmultiscripts":
            return " ".join(parts) or " "
        case "mtext":
            return f"{_APART}{node.text or ''}{_APART}"
    return (node.text or "").strip() + "".join(parts)
