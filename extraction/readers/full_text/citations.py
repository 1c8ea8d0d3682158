"""Writes numbered citations as " [12]", so that they neither join a name nor end a sentence."""

import re
from collections import Counter
from collections.abc import Callable

_OPEN, _CLOSE = "\ufdd0", "\ufdd1"  # Unicode keeps these for a program's own use
_NUMBER = r"[1-9][0-9]{0,2}"
_BETWEEN = r" ?(?:[,;]|[–—−-]{1,2}) ?"
NUMBERS = re.compile(rf"{_NUMBER}(?:{_BETWEEN}{_NUMBER}){{0,40}}")
_MARK = rf"{_OPEN}[^{_CLOSE}]*{_CLOSE}"
_MARKS = rf"{_MARK}(?:(?:{_BETWEEN}| ?){_MARK})*+"
_GROUP = re.compile(
    rf"(?P<stop>(?<!\bal)[.,;:](?! ))? ?(?:[\[(] ?(?P<inner>{_MARKS}) ?[\])]|(?P<bare>{_MARKS}))"
)

# How citations look once their markup is lost. Each is trusted only in an article that has many.
_LEAST_OF_A_STYLE = 8
_IN_BRACKETS = re.compile(rf"\[({NUMBERS.pattern})\]")
_IN_PARENTHESES = re.compile(rf"(?<= )\(({NUMBERS.pattern})\)")
_AFTER_STOP = re.compile(rf"(?<=[A-Za-z)][.,])(?<!Fig\.)({NUMBERS.pattern})(?= [A-Za-z]|$)")
_FUSED = re.compile(rf"(?<![\w/-])([\w-]*?[^\W\d][0-9]*?)({NUMBERS.pattern})(?=[.,;:]?(?: |$))")
_WORD = re.compile(r"[\w-]+")


def marked(citation: str) -> str:
    """For `bracketed` to find. One by author and year stands as it is."""
    numbers = citation.strip().strip("[]() ,")
    if not NUMBERS.fullmatch(numbers):
        return citation
    return f"{_OPEN}{numbers}{_CLOSE}{' ' * citation[-1].isspace()}"


def bracketed(text: str) -> str:
    """Neighbours share one pair of brackets, which stands before any punctuation."""
    return _GROUP.sub(_written, " ".join(text.split())).strip() if _OPEN in text else text


def _written(group: re.Match[str]) -> str:
    numbers = re.sub(f"{_CLOSE} ?{_OPEN}", ",", group["inner"] or group["bare"])
    numbers = re.sub("[–—−-]+", "-", re.sub(f"[ {_OPEN}{_CLOSE}]", "", numbers)).replace(";", ",")
    gap = " " * group.string[group.end() : group.end() + 1].isalnum()
    after_bracket = group.string[group.start() - 1 : group.start()] == "("
    return f"{'' if after_bracket else ' '}[{numbers}]{group['stop'] or ''}{gap}"


def citation_finder(article: str) -> Callable[[str], str]:
    """For an article without markup: brackets the citations in one of its paragraphs."""
    words = Counter(_WORD.findall(article))

    def unfused(match: re.Match[str]) -> str:
        """A name recurs, but a word with a certain citation on it does not."""
        whole = _WORD.match(match[0])[0]  # type: ignore[index]
        if words[whole] > 2 or len(whole) > 40:
            return match[0]
        if re.fullmatch("(?:[a-z]+-)*[a-z]{5,}|[DR]NA", match[1]) and words[match[1]]:
            return match[1] + marked(match[2])
        digits = re.search("[0-9]*$", whole)[0]  # type: ignore[index]
        for length in range(len(whole) - 1, len(whole) - len(digits), -1):  # "TRAF6" and "14"
            if len(digits) > 2 and words[whole[:length]] > 4:
                return whole[:length] + marked(match[0][length:])
        return match[0]

    def whole(match: re.Match[str]) -> str:
        return marked(match[1])

    styles = [(_IN_BRACKETS, whole), (_IN_PARENTHESES, whole), (_AFTER_STOP, whole)]
    styles.append((_FUSED, unfused))
    count, pattern, mark = max(
        ((pattern.sub(mark, article).count(_OPEN), pattern, mark) for pattern, mark in styles),
        key=lambda style: style[0],
    )
    if count - article.count(_OPEN) < max(_LEAST_OF_A_STYLE, article.count(_OPEN)):
        return bracketed
    return lambda paragraph: bracketed(pattern.sub(mark, paragraph))
