"""Tournament results, from spreadsheets, YAML files or front matter, as a win-loss ledger."""
