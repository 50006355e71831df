Article:
  figures: Pictures by name, each shown with ::figure[name].
