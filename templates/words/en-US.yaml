# What American English says otherwise.
days-of-month: "{month} {days}"
favours: Favors {side}
favours-one-side: Favors one side
key-balance: Balance is in percent of decided games.
key-balance-bars: Balance is in percent of decided games, and the bracket under each bar is its 95% interval.
key-verdict: A side is favored only if the interval excludes 50%. Under {count} decided games are too few to judge, unless an even scenario would give such a score less than once in twenty.
key-favours: A side is *favored* only if an even scenario would seldom give so lopsided a score.
form-region: State
form-postcode: Zip
route-railway: Railroad
