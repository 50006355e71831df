"""Keys of the source format that this version cannot act on, by the model that will take them."""

LATER = {
    "ArticleEntry": ("placeholder",),
    "AdEntry": ("due",),
}
