"""The random choices that headers and documents share."""

import random

# Neither defaults nor likely guesses, so finding one shows that its declaration won.
LABELS = """koi8-r koi8-u cp866 x-mac-cyrillic macintosh latin2 iso-8859-3 ISO_8859-4 iso-8859-5
    arabic greek iso-8859-8 latin6 iso-8859-13 iso-8859-14 iso885915 tis-620 windows-1251 cp1253
    iso-8859-9 windows-1255 x-cp1256 windows-1257 windows-1258 shift_jis euc-jp euc-kr gb2312
    gb18030 big5 utf-8"""
REMAPPED_LABELS = ["utf-16", "utf-16be", "unicode", "x-user-defined", "iso-2022-kr", "latin1"]
UNKNOWN_LABELS = ["", "bogus", "utf-9", "utf-7", "utf-32", "none", "utf_8", "{{charset}}"]


class Dice(random.Random):
    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.unused_labels: list[str] = []

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def usually(self, usual: str, *others: str, odd: float = 0.25) -> str:
        return self.choice(others) if self.chance(odd) else usual

    def any_case(self, word: str) -> str:
        mixed = "".join(self.choice([letter, letter.upper()]) for letter in word)
        return self.usually(word, word.upper(), word.title(), mixed)

    def label(self) -> str:
        if self.chance(0.08):
            return self.choice(UNKNOWN_LABELS)
        if self.chance(0.05):
            return self.any_case(self.choice(REMAPPED_LABELS))
        if not self.unused_labels:
            self.unused_labels = LABELS.split()
            self.shuffle(self.unused_labels)
        return self.any_case(self.unused_labels.pop())
