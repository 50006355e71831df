date: 2026-06
running_order:
  - {file: marsh.md, jump_after: 1}
  - {file: ridge.md, start: new-page}
