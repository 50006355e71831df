"""The live preview: a local server that shows the real pages, and remakes them on every save."""
