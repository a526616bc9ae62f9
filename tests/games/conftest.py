from tests.ui.conftest import confined  # noqa: F401  The games' screens need it too.
