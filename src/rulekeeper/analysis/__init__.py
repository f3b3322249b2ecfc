"""Odds across ranges of terms and side by side, from what a person typed. Needs only the engine.

`survey` works them out, `measures` picks the figures to show, and `chart` draws them. All that goes in or comes out
can be pickled, so that the work may be done in another process.
"""
