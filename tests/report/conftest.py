from tests.play.fixtures import data_folder  # noqa: F401
