format: 1
title: Old Stock
paper: a5
columns: 2
masthead:
  Editor: The Staff
