"""The browser's fixtures, for any test that asks for them, and the count of those that had to be skipped."""

pytest_plugins = ["tests.support.browser"]
