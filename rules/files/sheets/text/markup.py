"""Reducing wiki, forum, HTML and Markdown text to bare lines, with `|` between table cells."""

import html
import re

from rules.names import tidy

# A character behind a backslash waits in a private-use plane, where no pattern can see it.
_PRIVATE_USE = 0xF0000
_ESCAPED = re.compile(r"\\([!-$&-*,0-~†‡“”‘’«»])")
_HIDDEN = re.compile("[\U000f0000-\U000f2fff]")
_UNPRINTABLE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\U000f0000-\U000f2fff]")
_NEEDS_ESCAPE = re.compile(
    r"""[\\*_|\[\]<>~`{}=;:,()#!†‡^]|''|^["'“‘«]|(?<=[xX×])\d|\d(?= ?[xX×])|(?<=[xX×] )\d"""
)

_TAGS = (
    "b|i|u|em|strong|span|font|colou?r|size|url|a|center|left|right|indent|spoiler|quote|code|"
    "pre|table|thead|tbody|list|ul|ol|dl|img|small|big|nowiki|noparse|ref|hr"
)


def _tag(names: str, slash: str = "/?") -> str:
    """A pattern for these tags in BBCode or HTML, with any attributes."""
    return rf"\[{slash}(?:{names})(?:=[^\[\]\n]{{0,200}})?\]|<{slash}(?:{names})\b[^<>\n]{{0,200}}>"


_REWRITES = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"[\u200b\u200e\u200f\ufeff\xad]|\\(?=[-+./%])", ""),
        (r"[^\S\n\t]", " "),
        (r" {3,}", "  "),
        (r"[−‒‐‑]|[–—](?=\d)", "-"),
        (r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]\n]{0,200})\]\]", r"\1"),
        (r"\[([^\[\]\n]{0,200})\]\(https?:[^()\s]{0,300}\)", r"\1"),
        (r"\[(?:\^?\d{1,2}|note ?\d{1,2}|edit(?: source)?|citation needed)\]", ""),
        (r"[⁰¹²³⁴-⁹†‡]|\^\d{1,2}", ""),
        # A colon is all that is left to show that a line was a heading.
        (
            r"^(?:#{1,6} |={2,6})(.{1,80}?)[ =#:*]*$|<h[1-6]>([^<\n]{1,80}?):?</h[1-6]>",
            "\n\\1\\2:\n",
        ),
        (rf"(?:{_tag('t[dh]', '/')})\s{{0,40}}(?:{_tag('t[dh]', '')})", "|"),
        (_tag(r"tr|br|p|div|li|dt|dd|h[1-6]|\*"), "\n"),
        (_tag(f"t[dh]|{_TAGS}"), ""),
        (r"(?<=\d) ?\* ?(?=\d)", "×"),
        (r"^ {0,2}\*{1,6} |\*|`|'{2,5}|__|(?<!\w)_|_(?!\w)|\}\}", ""),
        (r"\|\||!!|[\t│┃║]", "|"),
    )
]
# Struck-out values and footnotes go whole, or their digits would join a real number.
_STRUCK_OUT = re.compile(
    r"~~(?P<a>[^~\n]{1,80})~~|\[(s|strike|sup)\](?P<b>[^\[\n]{0,80})\[/\2\]|^\{\{(?P<c>[^|\n]{0,80})"
    r"|<(s|del|strike|sup|ref)\b[^<>\n]{0,200}(?<!/)>(?P<d>[^<]{0,300})</\5>",
    re.IGNORECASE | re.MULTILINE,
)
_QUOTED = re.compile(r"""["“'‘«]([^"“”«»]+)["”'’»]""")
_PROSE = re.compile(
    r"\b(?:is|are|was|has|have|may|can|must|when|if|its?|th(?:is|at|ey)|any|all|by|"
    r"to(?! the [A-Z])|(?i:gain|give|grant|provide|reduce|increase|add|allow|suffer)s?)\b(?!-)"
)
_MAX_NAME_WORDS = 10
_WIKI_TABLE = re.compile(r"^\{\|.*\n((?:(?!\{\||\|\}).*\n){0,500})\|\}", re.MULTILINE)
_WIKI_CELL_STYLE = re.compile(r'\b(?:style|class|align|scope|width)="[^"\n]{0,200}" ?\|?')
_BULLETS = re.compile(r"^(?:[\s|•◦▪▫■□●○‣·►▶➤→>#=:;!]|[-–—+](?![\d|])|\d{1,2}[.)] )+")
_HAS_CONTENT = re.compile(r"[^\W_]")


def bare_lines(text: str) -> tuple[list[str], list[str]]:
    """The lines, and the words that the markup itself sets aside."""
    text = _UNPRINTABLE.sub("", "\n".join(text.splitlines()))
    text = _hide_escaped(text)
    text = re.sub(r"&#?\w{1,8};", lambda match: html.unescape(match[0]), text)
    text = _WIKI_TABLE.sub(_one_line_a_row, text)
    struck_out = ["".join(m.groupdict("").values()) for m in _STRUCK_OUT.finditer(text)]
    text = _STRUCK_OUT.sub("", text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    lines = (_BULLETS.sub("", line).rstrip(" |=") for line in text.split("\n"))
    return [line for line in lines if _HAS_CONTENT.search(plain(line))], struck_out


def _hide_escaped(text: str) -> str:
    return _ESCAPED.sub(lambda match: chr(_PRIVATE_USE + ord(match[1])), text)


def _one_line_a_row(table: re.Match[str]) -> str:
    rows = re.split(r"(?m)^\|[-+].*\n", _WIKI_CELL_STYLE.sub("", table[1]))
    return "\n".join(re.sub(r"\n[|!]", "|", row) for row in rows)


def escape(name: str) -> str:
    """A name in a form that comes through `bare_lines` and `plain` unchanged."""
    return _NEEDS_ESCAPE.sub(lambda match: "".join(f"\\{c}" for c in match[0]), name)


def literal(name: str) -> str:
    """A name that never was markup, as `bare_lines` would give it."""
    return _hide_escaped(escape(tidy(name)))


def unquoted(text: str) -> str:
    return match[1] if (match := _QUOTED.fullmatch(text)) else text


def is_prose(text: str) -> bool:
    """Whether it reads as a sentence, and not as a name."""
    return bool(_PROSE.search(text)) or len(re.findall(r"[^\W\d]{2,}", text)) > _MAX_NAME_WORDS


def plain(text: str) -> str:
    """Part of a bare line, fit to show."""
    return tidy(_HIDDEN.sub(lambda match: chr(ord(match[0]) - _PRIVATE_USE), text))
