# Every built-in word, in English. docs/languages.md says how to change or translate them.
and: "{first} and {last}"
quotes: “ ” ‘ ’
months: January February March April May June July August September October November December
months-after-day: January February March April May June July August September October November December
date: "{day} {month} {year}"
month-of-year: "{month} {year}"
