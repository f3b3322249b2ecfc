"""The same odds from rulekeeper and from its peers. A module imports one library, so that each loads alone."""
