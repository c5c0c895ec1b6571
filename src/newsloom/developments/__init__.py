"""What happened, on which day, how much it mattered, and the sentence that tells it best.

`coverage` reads and dates sentences, `features` measures how the other articles treat each, and
`ranking` scores them. `verdicts` says which an editor would send. Briefs, timelines and digests
each fill an `Account` from the two.
"""
