"""The .deb, which dpkg installs under a root of the test's own, and its man page."""

import os
import re
import shutil

import pytest
from building import RUN, shell
from conftest import BUILD, ROOT

pytestmark = pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="this is not Debian")

DPKG = (
    'PATH="$PWD/stand-ins:$PATH:/usr/sbin" dpkg --root="$PWD/root" --log=dpkg.log '
    "--force-not-root --force-script-chrootless"
)


def installed_packages():
    """The machine's own, without their files, so that dpkg checks the package's dependencies."""
    fields = "Package Status Version Architecture Multi-Arch Provides Maintainer".split()
    layout = "".join(f"{field}: ${{{field}}}\\n" for field in fields) + "Description: -\\n\\n"
    entries = shell(f"dpkg-query -W -f '{layout}'", "/").split("\n\n")
    kept = [e for e in entries if "ok installed" in e and not e.startswith("Package: clverify\n")]
    return re.sub(r"(?m)^\S+: \n", "", "\n\n".join(kept) + "\n")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("deb")
    shell(f"cpack -B {made}", BUILD)
    shell("mkdir -p stand-ins root/var/lib/dpkg/{info,updates}", made)
    (made / "root/var/lib/dpkg/status").write_text(installed_packages())
    (made / "stand-ins/ldconfig").write_text(f"#!/bin/sh\ntouch {made}/ldconfig-ran\n")
    (made / "stand-ins/ldconfig").chmod(0o755)
    shell(f"{DPKG} --install clverify_*.deb", made)
    yield made
    shell(f"{DPKG} --purge clverify", made)
    assert not (made / "root/usr").exists()


def test_the_installed_program_runs_the_main_job(clverify, folder):
    assert (folder / "ldconfig-ran").exists()
    assert f"{folder}/root/usr/" in shell("ldd root/usr/bin/clverify | grep libclverify", folder)
    assert "1 pass" in shell(f"root/usr/bin/clverify {RUN}", folder, clverify.environment())


def test_a_harness_builds_against_it(clverify, folder):
    libraries = next(folder.glob("root/usr/**/libclverify.so")).parent
    environment = clverify.environment(
        PKG_CONFIG_PATH=libraries / "pkgconfig", LD_LIBRARY_PATH=libraries
    )
    command = f"cc {ROOT}/examples/convert.c $(pkg-config --cflags --libs clverify) && ./a.out"
    assert ": pass" in shell(command, clverify.folder, environment)


def test_it_depends_on_each_library_that_it_links_to(folder):
    depends = shell("dpkg-deb --field clverify_*.deb Depends", folder)
    linked = shell("readelf -d root/usr/bin/clverify $(find root -name libclverify.so)", folder)
    names = set(re.findall(r"NEEDED.*\[(lib\w+)", linked)) - {"libclverify", "libm", "libdl"}
    assert "libOpenCL" in names
    assert [name for name in names - {"libpthread"} if name.lower() not in depends] == []


def test_the_man_page_has_all_of_the_help(clverify, folder):
    environment = os.environ | {"MANWIDTH": "100", "LC_ALL": "C"}
    page = shell("man --warnings=w -M root/usr/share/man clverify", folder, environment)
    assert "warning:" not in page
    assert {"NAME", "SYNOPSIS", "OPTIONS", "EXIT STATUS"} <= set(page.splitlines())
    assert re.search(r"\n +--level LEVEL\n +smoke", page)
    for line in clverify("--help").stdout.removesuffix("\n").splitlines():
        words = line.replace("Exit status:", "").replace("Usage:", "").rstrip(".:").lower()
        assert "".join(words.split()) in "".join(page.lower().split()), line
