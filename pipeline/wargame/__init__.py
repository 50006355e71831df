"""The arithmetic of wargames: hexes, dice and odds. No I/O and no HTML."""
