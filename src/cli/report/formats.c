#include "report/formats.h"

const struct report_format report_formats[REPORT_FORMAT_COUNT] = {
    { "junit", "write JUnit XML", write_junit },
    { "html", "write one self-contained page", write_html },
    { "cts-json", "write the Khronos suite's JSON", write_cts_json },
    { "csv", "write a row for each case", write_csv },
};
