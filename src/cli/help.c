#include "help.h"

#include "flags.h"

static const char introduction[] =
    "Verifies that an OpenCL driver computes what the specification demands.\n"
    "\n"
    "Usage:\n"
    "  clverify devices                      list the OpenCL devices\n"
    "  clverify list [PATTERN...]            list the cases\n"
    "  clverify run [PATTERN...] [FLAG...]   verify them\n"
    "  clverify --help | --version\n"
    "\n"
    "A pattern is a shell glob over FAMILY.NAME. Without a dot, it matches a name in any\n"
    "family, or a whole family. No pattern means every case.\n"
    "\n"
    "Examples:\n"
    "  clverify run 'conversion.*_sat_*_float' --level quick\n"
    "  clverify run int_sat_rte_float --level exhaustive --device gpu\n"
    "  clverify run int_sat_float --input 0x7fc00000\n"
    "  clverify run conversion --results nightly.jsonl --waive sat-nan\n";

static const char conclusion[] =
    "\n"
    "A number may be written as 1000, 0x3e8, 2^20 or 64K (K, M and G are powers of 1024).\n"
    "Without --device, CL_DEVICE_TYPE, CL_PLATFORM_INDEX and CL_DEVICE_INDEX choose the device.\n"
    "\n"
    "Exit status: 0 nothing failed; 1 a case failed; 2 bad usage, no device, or a case could\n"
    "not be checked; 77 every case was skipped.\n";

void print_help(FILE *out)
{
    fputs(introduction, out);
    for (const struct flag *flag = flags; flag->name; flag++) {
        char usage[64];

        if (flag->heading)
            fprintf(out, "\n%s:\n", flag->heading);
        snprintf(usage, sizeof usage, "--%s %s", flag->name,
                 flag->value_name ? flag->value_name : "");
        fprintf(out, "  %-24s %s\n", usage, flag->help);
    }
    fputs(conclusion, out);
}
