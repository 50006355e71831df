"""The things that an article names in its front matter and shows with a directive."""
