date: 2026-03
running_order:
  - cover
  - contents
  - masthead
  - {file: bridge.md, jump_after: 1}
  - {ad: page.svg, side: left}
  - ford.md
  - {ad: half.svg, size: half-wide}
  - verdict.md
  - insert: [chart.md, page.svg]
