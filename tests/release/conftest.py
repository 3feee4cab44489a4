import pytest

from release.pins import RELEASES


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    """A test that takes this runs on the pins of every release."""
    return request.param
