"""Programs built against other releases' headers pass structs of other sizes."""

import re

from conftest import ROOT
from installed import STRICT

pytest_plugins = ["installed"]
HEADERS = "".join(path.read_text() for path in (ROOT / "include/clverify").iterdir())
STRUCTS = [name.lower() for name in re.findall(r"#define (CLV_\w+)_INIT", HEADERS)]


def test_every_struct_may_be_longer_but_not_shorter_than_its_first_release(use):
    source = ROOT / "check_tests/embedding/sizes.c"
    use(f"cc {STRICT} '{source}' $(pkg-config --cflags --libs clverify) -o sizes")
    assert "clv_options" in STRUCTS
    for struct in STRUCTS:
        answers = dict(line.split(": ") for line in use(f"./sizes {struct}").splitlines())
        assert answers, f"sizes.c needs a row for {struct}"
        assert re.fullmatch(r"CLV_OK (\[\S+ pass] )?CLV_OK", answers["same"]), struct
        assert answers == {
            "same": answers["same"],
            "longer": answers["same"],
            "first": answers["same"],
            "newer": "CLV_OK CLV_ENOTSUP",
            "shorter": "CLV_EINVAL CLV_EINVAL",
            "bare": "CLV_EINVAL CLV_EINVAL",
        }, struct
