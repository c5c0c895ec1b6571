"""Keywords: the nouns and set phrases that a text dwells on, as the text spells them.

`weights` says what each word is worth; `spaced` and `chinese` choose among a text's words.
"""

from newsloom.text.keywords.weights import is_keyword

__all__ = ["is_keyword"]
