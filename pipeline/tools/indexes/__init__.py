"""`hexpress index`: the indexes that are made from the catalogue. `formats` lists them."""
