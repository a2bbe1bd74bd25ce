from tests.bot.conftest import _no_logged_errors, database_url, table  # noqa: F401
