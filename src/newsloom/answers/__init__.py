"""Answer a question with sentences quoted from the articles that a search found for it.

The steps: `shortlist` picks the sentences worth parsing, `marking` finds the answering words of
each, `model` ranks them and may decline, `precedence` settles conflicts, and `choice` takes three.
"""
