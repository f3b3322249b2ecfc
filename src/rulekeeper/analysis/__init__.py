"""Questions of odds, from what a person typed. Needs only the engine.

`survey` works out a test's odds across ranges and side by side, `measures` picks the figures to show, and `grids` and
`chart` lay them out. `fairness` sets what dice did against what was expected. `jobs` does any of it in another process.
"""
