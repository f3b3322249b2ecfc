"""The browser's fixtures, for any test that asks for them."""

pytest_plugins = ["tests.support.browser"]
