"""Which numbers get lining figures."""

import re
from itertools import pairwise

import pytest

from pipeline.render.numerals import Numerals


def lining(text):
    numerals = Numerals.of(text)
    return re.findall(r'lining">(.*?)<', numerals.html(text)) if numerals else []


@pytest.mark.parametrize(
    "word", ["4-6-7", "3:1", "2-1", "+1", "−2", "1d6", "d10", "12.34", "0", "0507", "CC8", "6+"]
)
def test_the_numbers_of_a_game_are_lining(word):
    assert lining(f"In 1941-45 the 3rd had {word} or 12, they say.") == [word, "12,"]


def test_the_numbers_of_prose_are_not():
    assert lining("In 1944, ’45 and the 1970s the 21st had 12 guns and 1,000 men.") == []
    assert lining("He rolled a 6 for hexes 1726 and 1825.") == ["6", "1726", "1825."]


def test_a_lone_nought_prints_as_tall_as_a_capital(magazine):
    printed = magazine.print("Worth 0 points.\n\nWorth 10 points.", "columns: 1")
    words = [word for word in printed.words[0] if word.text in ("0", "10")]
    image, heights = printed.image(1, 8).convert("L").point(lambda level: level < 128), []
    for word in words:
        box = (word.left, word.baseline - 8, word.right, word.baseline)
        heights.append(8 - image.crop([round(8 * edge) for edge in box]).getbbox()[1] / 8)
    assert all(tall > 1.15 * short for tall, short in pairwise(heights))
    assert len(heights) == 2
