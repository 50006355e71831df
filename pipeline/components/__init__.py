"""What an article can hold besides plain text, a folder for each. `registry` lists them."""
