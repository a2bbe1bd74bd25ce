import pytest

from tests.bot.conftest import _no_logged_errors, database_url, table  # noqa: F401

pytest.register_assert_rewrite("tests.released.support", "tests.released.old_messages")
