"""Step 1: cut a draft into the statements that are checked, with the sources that they cite."""
