"""Tables, from pipes in the text or from front matter."""
