"""Choose whole sentences that hold those words and read well together."""
