#include "help.h"

#include "flags.h"
#include "report/formats.h"

static const char introduction[] =
    "Verifies that an OpenCL driver computes what the specification demands.\n"
    "\n"
    "Usage:\n"
    "  clverify devices                      list the OpenCL devices; takes --opencl-library\n"
    "  clverify list [PATTERN...] [FLAG...]  list the cases, or those of a shard\n"
    "  clverify run [PATTERN...] [FLAG...]   verify them\n"
    "  clverify report FILE... [FLAG...]     merge results files, and write reports\n"
    "  clverify diff OLD NEW                 show what changed between two runs\n"
    "  clverify cts PROGRAM [ARGUMENT...]    stand in for conversions, bruteforce or atomics\n"
    "                                        of the Khronos suite; each has its own --help\n"
    "  clverify --help | --version\n"
    "\n"
    "A pattern is a shell glob over FAMILY.NAME. Without a dot, it matches a name in any\n"
    "family, or a whole family. No pattern means every case.\n"
    "\n"
    "Examples:\n"
    "  clverify run 'conversion.*_sat_*_float' --level quick\n"
    "  clverify run int_sat_rte_float --level exhaustive --device gpu\n"
    "  clverify run int_sat_float --input 0x7fc00000\n"
    "  clverify run conversion --results nightly.jsonl --waive sat-nan\n"
    "  clverify report nightly.jsonl --html nightly.html --junit nightly.xml\n";

static const char conclusion[] =
    "\n"
    "A number may be written as 1000, 0x3e8, 2^20 or 64K (K, M and G are powers of 1024).\n"
    "Without --device, CL_DEVICE_TYPE, CL_PLATFORM_INDEX and CL_DEVICE_INDEX choose the device.\n"
    "\n"
    "Exit status: 0 nothing failed; 1 a case failed; 2 bad usage, no device, or a case could\n"
    "not be checked; 77 every case was skipped.\n";

static void print_flag(FILE *out, const char *name, const char *value_name, const char *help)
{
    char usage[64];

    snprintf(usage, sizeof usage, "--%s %s", name, value_name ? value_name : "");
    fprintf(out, "  %-24s %s\n", usage, help);
}

void print_help(FILE *out)
{
    fputs(introduction, out);
    for (const struct flag *flag = flags; flag->name; flag++) {
        if (flag->heading)
            fprintf(out, "\n%s:\n", flag->heading);
        print_flag(out, flag->name, flag->value_name, flag->help);
    }
    fputs("\nReports (report also takes --baseline, --flakes and --write-baseline):\n", out);
    for (size_t i = 0; i < REPORT_FORMAT_COUNT; i++)
        print_flag(out, report_formats[i].flag, "FILE", report_formats[i].help);
    fputs(conclusion, out);
}
