"""Keys of the source format that this version cannot act on, by the model that will take them."""

LATER = {
    "Article": ("counters", "sheets", "scenarios", "maps", "charts", "replays", "data"),
    "Table": ("die", "totals", "type", "view", "data"),
    "ArticleEntry": ("jump_to", "placeholder"),
    "AdEntry": ("due",),
}
