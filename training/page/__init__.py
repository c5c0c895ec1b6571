"""Training of the model that says what each sentence and each article is."""
