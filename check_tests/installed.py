"""A pytest plug-in: an installed copy, moved from where it was installed, and a shell to use it.

PYTEST_DONT_REWRITE, since tests also import it.
"""

import os
import subprocess

import pytest
from conftest import BUILD

STRICT = "-std=c99 -pedantic -Wall -Wextra -Werror"


def shell(command, folder, status=0, **environment):
    done = subprocess.run(
        command,
        shell=True,
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    shell(f"cmake --install '{BUILD}' --prefix first && mv first moved", folder)
    return folder / "moved"


@pytest.fixture
def libraries(prefix):
    return next(prefix.glob("**/libclverify.so")).parent


@pytest.fixture
def use(clverify, prefix, libraries):
    """Runs a command in the test's folder, where builds find the copy, and gives its output."""
    paths = {
        "PKG_CONFIG_PATH": str(libraries / "pkgconfig"),
        "LD_LIBRARY_PATH": str(libraries),
        "CMAKE_PREFIX_PATH": str(prefix),
    }

    def run(command, driver="pocl", status=0, **more):
        environment = clverify.environment(driver, **paths | more)
        return shell(command, clverify.folder, status, **environment)

    return run
