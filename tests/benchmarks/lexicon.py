"""Made-up words with the lengths and frequencies of English.

A short word list would flatter any typesetter that remembers the words it has shaped.
"""

from functools import cache
from itertools import accumulate
from random import Random

SIZE = 9000
COMMON = """the of to and a in is that for it be with as on this are by his can or will not he at
have from an if but one all you game unit they their which turn more must each any only player may
there than two when other attack into units first should these move against would hex some most
rules then both after while line enemy force combat defense position victory movement before
supply infantry possible however strength advantage scenario important artillery"""
ONSETS = "b c d f g h l m n p r s t v w br ch cl cr fl gr pl pr sh st th tr"
VOWELS = "a a e e e i i o o u ea ou"
CODAS = "d l m n r s t ck ld nd ng nt rt st"
PREFIXES = "re de con in ex pro un dis com per"
SUFFIXES = "s ed ing er ly al ive tion ment able ance"


@cache
def _ranked() -> tuple[list[str], list[float]]:
    chance = Random(0)

    def part(kinds: str, likelihood: float = 1) -> str:
        return chance.choice(kinds.split()) if chance.random() < likelihood else ""

    words = dict.fromkeys(COMMON.split())
    while len(words) < SIZE:
        rarity = (len(words) / SIZE) ** 0.3  # rare words are longer
        stem = part(ONSETS) + part(VOWELS) + part(CODAS)
        words[part(PREFIXES, 0.6 * rarity) + stem + part(SUFFIXES, 0.9 * rarity)] = None
    # Zipf's law: a word is as rare as its rank is high.
    return list(words), list(accumulate(1 / (rank + 1.5) for rank in range(SIZE)))


def words(chance: Random, count: int) -> list[str]:
    ranked, weights = _ranked()
    return chance.choices(ranked, cum_weights=weights, k=count)
