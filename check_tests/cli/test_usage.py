import re
import shlex
import shutil

import pytest

BAD_USAGE = [
    ("frobnicate", 'no command "frobnicate"'),
    ("devices extra", "takes no arguments"),
    ("list --levle", "did you mean --level"),
    ("devices --opencl-library", "needs a value"),
    ("devices --opencl-library=no/such.so", "no/such.so"),
    ("run --opencl-library no/such.so", "no/such.so"),
    ("run --shard 0/4", "from 1 to N"),
    ("run --shard 5/4", "from 1 to N"),
    ("run --shard 2", "I/N"),
    ("run --resume", "needs --results"),
    ("run --resume --results /dev/null", "plain file"),
    ("run --baseline absent", "cannot read absent, the file of --baseline"),
    ("list --baseline absent", "cannot read absent"),
    ("run --baseline a --baseline b", "given twice"),
    ("run --skips .", "Is a directory"),
    ("run --cases /dev/null", "lists no case"),
    ("run --flakes /dev/zero", "limit of 8 MiB"),
    ("run --write-baseline no/such/folder", "No such file or directory"),
    ("run --write-baseline same --results same", "both name"),
    ("list int_flaot", "nearest name is conversion.int_float"),
    ("run float_sat_int", "no _sat for a floating destination"),
    ("run --levle quick", "did you mean --level"),
    ("run -x", "no flag -x"),
    ("run --level", "needs a value"),
    ("run --level fast", "smoke, quick, standard or exhaustive"),
    ("run --timing=yes", "takes no value"),
    ("run --samples 12x", '--samples cannot be "12x"'),
    ("run --samples -1", '--samples cannot be "-1"'),
    ("run --samples 0", "from 1"),
    ("run --samples 2^64", "--samples"),
    ("run --seed 18446744073709551616", "below 2^64"),
    ("run --threads 4294967296", "--threads"),
    ("run --threads 5000", "most is 1024"),
    ("run --widths 1,5", "1,2,3,4,8,16"),
    ("run --range 5:0", "count above 0"),
    ("run --cl-std 9.9", "OpenCL C 9.9"),
    ("run --input 1.5", "bits in hex"),
    ("run --input 1:2:3:4:5", "2, 3, 4, 8 or 16 lanes"),
    ("run int_char --input 100", "does not fit the char"),
    ("run int_char --input 1,2", "takes 1 operand"),
    ("run capabilities --input 1", "takes no given inputs"),
    ("run --waive nonsense", "choose from overrun"),
    ("run --device 99", 'no device matches "99"'),
    ("run --device gpu", 'no device matches "gpu"'),
    ("run capabilities --results no/such/folder", "No such file or directory"),
    ("run capabilities --results .", "Is a directory"),
]


@pytest.mark.parametrize("command, cause", BAD_USAGE)
def test_bad_usage_names_its_cause(clverify, command, cause):
    done = clverify(*command.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


@pytest.mark.parametrize("command", ["devices", "run"])
def test_no_driver(clverify, command):
    done = clverify(command, env={"OCL_ICD_VENDORS": str(clverify.folder)})
    assert done.returncode == 2
    assert "no OpenCL driver" in done.stderr and "pocl-opencl-icd" in done.stderr


def test_list_needs_no_driver(clverify):
    names = clverify("list", "conversion", env={"OCL_ICD_VENDORS": str(clverify.folder)}).stdout
    form = r"conversion\.[a-z]+(_sat)?(_rt[epnz])?_[a-z]+"
    assert len({name for name in names.split() if re.fullmatch(form, name)}) == 1045


def test_help_and_version(clverify):
    assert re.fullmatch(r"clverify \d+\.\d+\.\d+\n", clverify("--version").stdout)
    done = clverify("run", "--help")
    assert done.returncode == 0 and "Examples:" in done.stdout
    assert clverify().returncode == 2


def test_the_manual_has_every_rule_and_only_real_flags(clverify, request):
    docs = request.config.rootpath / "docs"
    flags = set(re.findall(r"`(--[a-z-]*[a-z])`", (docs / "program.md").read_text()))
    assert len(flags) > 20
    assert flags - set(re.findall(r"--[a-z-]+", clverify("--help").stdout)) == set()
    rules = re.search("choose from (.*), or", clverify("run", "--waive", "x").stderr)[1]
    assert [r for r in rules.split(", ") if f"`{r}`" not in (docs / "rules.md").read_text()] == []


@pytest.fixture
def two_drivers(clverify):
    for driver in ("pocl", "rusticl"):
        shutil.copy(clverify.environment(driver)["OCL_ICD_VENDORS"], clverify.folder)
    return {"OCL_ICD_VENDORS": str(clverify.folder)}


def test_devices_are_listed_and_chosen(clverify, two_drivers):
    listed = clverify("devices", env=two_drivers).stdout
    platforms = re.findall(r"platform +(.*) \((\d)\)", listed)
    assert sorted(name for name, _ in platforms) == ["Portable Computing Language", "rusticl"]
    for index, (name, platform_index) in enumerate(platforms):
        for arguments, variables in [
            (["--device", str(index)], {}),
            (["--device", name[:7].upper()], {"CL_DEVICE_TYPE": "gpu"}),
            ([], {"CL_PLATFORM_INDEX": platform_index, "CL_DEVICE_TYPE": "CL_DEVICE_TYPE_CPU"}),
            ([], {"CL_PLATFORM_INDEX": platform_index, "CL_DEVICE_TYPE": "default"}),
        ]:
            done = clverify.run("capabilities", *arguments, env=two_drivers | variables)
            assert done.header["platform"] == name


def test_a_replay_names_the_device_that_the_environment_chose(clverify, two_drivers):
    listed = clverify("devices", env=two_drivers).stdout
    chosen = {"CL_PLATFORM_INDEX": re.search(r"rusticl \((\d)\)", listed)[1]}
    arguments = ("int_sat_float", "--level", "smoke", "--widths", "1")
    done = clverify.run(*arguments, env=two_drivers | chosen)
    replay = shlex.split(done.cases["int_sat_float"]["mismatches"][0]["replay"])
    again = clverify.run(*replay[2:], env=two_drivers)
    assert "--device" in replay and (again.returncode, again.header["platform"]) == (1, "rusticl")


@pytest.mark.parametrize(
    "variable, value",
    [
        ("CL_DEVICE_TYPE", "gpu"),
        ("CL_DEVICE_TYPE", "toaster"),
        ("CL_DEVICE_INDEX", "1"),
        ("CL_PLATFORM_INDEX", "first"),
    ],
)
def test_a_cts_variable_that_fits_nothing(clverify, variable, value):
    done = clverify("run", "capabilities", env={variable: value})
    assert done.returncode == 2
    assert variable in done.stderr and value in done.stderr
