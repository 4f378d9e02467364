"""The HTML report, as headless Chromium shows it."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest
from conftest import Program
from results_files import HOSTILE, Page, accuracy, case, save_run

CASES = [
    case("conversion.int_float"),
    case("conversion.int_sat_float", "fail", ("sat-nan", 1)),
    case("conversion.uint_float"),
    case("conversion.float_int", "fail", ("value", 4), expectation="expected"),
    case("conversion.half_int", "skip", message=HOSTILE),
    case("math.sin_float", "fail", ("ulp", 1), accuracy=accuracy(4, [[0, 2], [90, 5]], [[0, 1]])),
    *(
        case(f"math.f{i}_double", accuracy=accuracy(2, [[k, 1 + i / 9] for k in range(-20, 20)]))
        for i in range(9)
    ),
    case(
        "litmus.store_buffering",
        contended=True,
        outcomes=[
            {"name": "a=1 b=1", "variant": "v", "count": 4000, "forbidden": False},
            {"name": "a=0 b=0", "variant": "v", "count": 0, "forbidden": True},
        ],
    ),
]

CASES[5]["mismatches"][0]["reproducer_text"] = "int main() {} // </pre>"

# Acts as a user would, and leaves what it saw in the document.
VISITOR = """<script>
const seen = {errors: window.errors, ran: !!window.ran, title: document.title};
const visible = selector => [...document.querySelectorAll(selector)].filter(e => e.offsetParent);
const names = selector => visible(selector).map(e => e.dataset.find.split(" ")[0]);
const set = (id, value) => {
  document.getElementById(id).value = value;
  document.getElementById(id).dispatchEvent(new Event("input", {bubbles: true}));
  return names("#cases .item");
};
const box = selector => {
  const {x, y, width, height} = document.querySelector("#accuracy .failed " + selector).getBBox();
  return {left: x, right: x + width, top: y, bottom: y + height};
};
seen.all = names("#cases .item");
seen.fits = document.documentElement.scrollWidth <= innerWidth;
seen.overall = document.getElementById("overall").textContent;
seen.totals = [...document.querySelector("#summary tfoot tr").cells].map(c => c.textContent);
seen.grid = [...document.querySelectorAll("#grid td[class]")].map(cell => [
  cell.parentNode.cells[0].textContent,
  cell.closest("table").rows[0].cells[cell.cellIndex].textContent,
  cell.className, cell.textContent]);
seen.replays = visible("#failed .replay code").map(e => e.textContent);
seen.plots = names("#accuracy .item");
document.querySelector("#accuracy button").click();
seen.plot = {within: box(".within"), beyond: box(".beyond"), bound: box(".bound")};
seen.bugs = visible("#bugs summary b").map(e => e.textContent);
seen.firstSection = document.querySelector("section").id;
document.querySelectorAll("#bugs details").forEach(e => e.open = true);
seen.sources = visible("#bugs .source pre").map(e => e.textContent);
seen.allPlots = names("#accuracy .item");
seen.litmus = document.querySelector("#litmus figure").innerText;
seen.byWords = set("words", "FLOAT sat-nan");
seen.sections = visible("main section").map(e => e.id);
seen.count = document.getElementById("shown").value;
seen.byGlob = set("words", "int_*");
seen.byNonsense = set("words", "(*[\\\\");
set("words", "");
seen.byStanding = set("standing", "known");
document.querySelector("#grid td.failed").click();
seen.byCell = names("#cases .item");
seen.linked = document.querySelector(document.querySelector("#grid td.failed a").hash).textContent;
document.body.innerHTML = "<pre id=seen></pre>";
document.getElementById("seen").textContent = JSON.stringify(seen);
</script>"""
WATCHER = "<script>window.errors = []; onerror = message => errors.push(message)</script>"


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    program = Program(tmp_path_factory.mktemp("page"))
    save_run(program.folder / "run", *CASES, device=HOSTILE, label=HOSTILE)
    assert program("report", "run", "--html", "r.html").returncode == 1
    return program.folder / "r.html"


@pytest.fixture(scope="module")
def seen(page):
    if not shutil.which("chromium"):
        (pytest.fail if os.environ.get("CLVERIFY_REQUIRE_DRIVERS") else pytest.skip)("no chromium")
    visited = page.with_name("visited.html")
    visited.write_text(page.read_text().replace("<head>", "<head>" + WATCHER, 1) + VISITOR)
    flags = "--headless --no-sandbox --disable-gpu --disable-background-networking --dump-dom"
    offline = "--host-resolver-rules=MAP * ~NOTFOUND"
    command = ["chromium", *flags.split(), offline, f"--user-data-dir={page.parent}/profile"]
    done = subprocess.run([*command, visited.as_uri()], capture_output=True, text=True)
    found = re.search('<pre id="seen">(.*)</pre>', done.stdout)
    assert found, done.stderr
    return json.loads(html.unescape(found[1]))


def test_it_is_self_contained(page):
    elements = Page(page.read_text()).elements
    ids = {"#" + attributes["id"] for _, attributes in elements if "id" in attributes}
    assert not [tag for tag, attributes in elements if "src" in attributes]
    assert {attributes["href"] for _, attributes in elements if "href" in attributes} <= ids
    assert not re.search(r"url\(|@import|https?:", page.read_text())


def test_it_loads_cleanly_and_runs_no_text(seen):
    assert (seen["errors"], seen["ran"], seen["fits"]) == ([], False, True)
    assert "<script>window.ran=1</script>" in seen["title"]


def test_the_summary_and_the_failures(seen):
    assert (seen["overall"], seen["totals"]) == ("Failed", ["All", "2", "1", "12", "1", ""])
    assert sorted(seen["all"]) == sorted(record["case"] for record in CASES)
    assert seen["replays"] == ["again conversion.int_sat_float", "again math.sin_float"]
    assert all(part in seen["litmus"] for part in ("contended", "4,000", "a=0 b=0 (forbidden)"))


def test_the_bugs_lead_and_hold_their_reproducers(seen):
    assert seen["firstSection"] == "bugs" and len(seen["bugs"]) == 3
    assert "sin: the error is beyond the bound" in seen["bugs"][0]
    assert seen["sources"][0] == "int main() {} // </pre>" and seen["sources"][1].startswith("## ")


def test_the_grid_has_sources_down_and_destinations_across(seen):
    assert seen["grid"] == [
        ["int", "half", "skipped", "–"],
        ["int", "float", "known", "1/1"],
        ["float", "int", "failed", "1/2"],
        ["float", "uint", "passed", "✓"],
    ]
    assert "again conversion.int_sat_float" in seen["linked"]


def test_a_plot_puts_errors_against_the_bound(seen):
    within, beyond, bound = (seen["plot"][part] for part in ("within", "beyond", "bound"))
    unit = (within["bottom"] - bound["top"]) / 4
    assert within["bottom"] - within["top"] == pytest.approx(2 * unit)
    assert beyond["bottom"] - beyond["top"] == pytest.approx(5 * unit)
    assert within["left"] < bound["right"] / 2 < within["right"] < beyond["left"]
    assert seen["plots"][0] == "math.f8_double"  # many binades, and no spike
    assert (len(seen["plots"]), len(seen["allPlots"])) == (8, 10)


def test_the_filter(seen):
    assert seen["byWords"] == ["conversion.int_sat_float"]
    assert (seen["sections"], seen["count"]) == (["failed", "cases"], "1 of 16 cases")
    assert seen["byGlob"] == seen["byCell"] == ["conversion.int_float", "conversion.int_sat_float"]
    assert (seen["byNonsense"], seen["byStanding"]) == ([], ["conversion.float_int"])
