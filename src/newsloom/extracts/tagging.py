"""The former home of Chinese tags, until its callers import from `text.tagging`."""

from newsloom.text.tagging import tagged, tags

__all__ = ["tagged", "tags"]
