def new_table(rulebook):
    from rulekeeper.host import codec, plays

    codec.LOADED.update(plays.play_of(rulebook).kinds)
