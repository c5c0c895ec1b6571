"""The papers' baselines. They judge no sentence's readability, but never pick one twice."""
