# What stays the same from issue to issue. Only the title is required.
title: The Hex Gazette
tagline: A journal of board wargaming

masthead:
  Editor: Your Name
  Contributors: [Ann Archer, Bo Baker]
  text: |
    Published four times a year. Letters, articles and scenarios are welcome.

# Only what a :ref names is called "Figure 1" or "Table 1". Write all or none instead, if you like.
numbered: cited

# These are the defaults. To change one, remove the # before it.
# paper: letter  # or a4, a5, b5, or a size such as 8in x 10.5in
# columns: 3
# gutter: 12pt
# text_size: 9pt
# leading: 11pt
# language: en-US
# theme: default
# jumps: yes  # whether a story may continue on a later page

# The issue that `hexpress build` makes. Without this, it is the newest.
# current: 1-1

# `hexpress build --for print` mixes inks for FOGRA39, which suits coated paper in Europe.
# Elsewhere, as in North America, ask your printer for their CMYK profile and put it beside this file.
# printers:
#   x4: {profile: my-printer.icc}

# Where a word may be hyphenated. One given without hyphens is never broken.
# hyphenation: [Pan-zer-blitz, Tobruk]

# What `hexpress check` asks of every article. Each rule is off, a warning or an error.
# house_rules:
#   photo_credit: error
#   required: [author, deck]
#   max_words: 6000
#   spellings: {armour: armor}
