"""Results files for tests: reading, writing and making them up, and reading reports back."""

import csv
import json
import xml.etree.ElementTree as ElementTree
from html.parser import HTMLParser
from pathlib import Path

SAMPLE = Path(__file__).parent / "format-1"
EVERY_REPORT = ("--junit=r.xml", "--html=r.html", "--cts-json=r.json", "--csv=r.csv")

# Text that would be markup, a formula or a command if it were taken for more than text.
HOSTILE = "=1+1 <script>window.ran=1</script>\"'&amp;]]></pre></title>,;$(touch ran)\r\n\t%s%n ü"


def load(path):
    return [json.loads(line) for line in Path(path).read_text().split("\n") if line]


def save(path, records):
    Path(path).write_text("".join(json.dumps(r, separators=(",", ":")) + "\n" for r in records))


def header(case_count, **more):
    return {"format": 1, "device": "Board", "plan": "0x01", "case_count": case_count} | more


def case(name, verdict="pass", *breaches, **more):
    """Each breach is a rule and a width."""
    record = {"case": name, "verdict": verdict, "inputs": 8, "seconds": 0.5}
    record["mismatch_count"] = len(breaches)
    record["breaches"] = [{"rule": r, "width": w, "count": 1, "waived": 0} for r, w in breaches]
    record["mismatches"] = [{"rule": r, "width": w, "replay": f"again {name}"} for r, w in breaches]
    return record | more


def accuracy(bound, positive, negative=()):
    worst = max(ulp for _, ulp in [*positive, *negative])
    binades = {"positive": positive, "negative": negative}
    made = {"worst_ulp": worst, "input": ["0x40000000"], "input_types": ["float"]}
    return made | {"binades": binades} | ({} if bound is None else {"bound_ulp": bound})


def save_run(path, *cases, **more):
    save(path, [header(len(cases), **more), *cases])


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


class Reports:
    """Those that EVERY_REPORT wrote, each through a parser that is not ours."""

    def __init__(self, folder):
        self.junit = ElementTree.parse(folder / "r.xml").getroot()
        self.tests = {
            f"{t.get('classname')}.{t.get('name')}": t for t in self.junit.iter("testcase")
        }
        self.cts = json.loads((folder / "r.json").read_text())
        self.page = Page((folder / "r.html").read_text())
        with open(folder / "r.csv", newline="") as file:
            self.rows = list(csv.DictReader(file, strict=True))
        self.check_totals()

    def check_totals(self):
        for suite in [self.junit, *self.junit]:
            for total, element in [
                ("tests", "testcase"),
                ("failures", "failure"),
                ("errors", "error"),
                ("skipped", "skipped"),
            ]:
                if (suite.tag, total) == ("testsuites", "skipped"):
                    assert suite.get(total) is None  # Jenkins's schema lacks it
                else:
                    assert int(suite.get(total)) == len(list(suite.iter(element)))
        assert len(self.rows) == len(self.cts["results"]) == int(self.junit.get("tests"))
        assert all(None not in row and None not in row.values() for row in self.rows)

    def outcome(self, name):
        """The JUnit element's tag, or None for a pass."""
        return next((element.tag for element in self.tests[name]), None)
