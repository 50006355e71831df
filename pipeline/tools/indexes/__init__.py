"""The indexes that are made from the catalogue. `registry` lists their formats."""
