"""Words that say nothing about what a text is about, in folded spelling."""

from newsloom.text.lexicon import word_set

STOPWORDS = word_set("stopwords")
