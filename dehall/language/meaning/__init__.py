"""From clauses to a `Reading`: the elements that a question or text presumes, asks or states."""
