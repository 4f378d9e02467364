/* What the commands share. Each command gives its exit status. */
#ifndef CLV_CLI_PROGRAM_H
#define CLV_CLI_PROGRAM_H

#include "base/text.h"

#include <clverify/clverify.h>

enum { EXIT_PASSED = 0, EXIT_FAILED = 1, EXIT_TROUBLE = 2, EXIT_SKIPPED = 77 };

#define ERASE_LINE "\r\033[K"

/* Prints a line on standard error, plainly, and gives false. */
bool complain(const char *format, ...) CLV_PRINTF(1, 2);

/* Complains with the library's message unless the status is CLV_OK. */
bool succeeded(clv_status status);

/* The program cannot go on without memory, so this ends it with EXIT_TROUBLE if any was short. */
void check_memory(void);

/* Keeps a driver's text on one line, and from steering the terminal. */
void print_plain(const char *text);

/* A command line. Its words are the caller's. */
struct arguments {
    clv_flags *flags;
    char **words; /* those that are no flags */
    size_t word_count;
    bool is_verbose, is_quiet;
    const char *max_slowdown; /* NULL unless it is given */
    clv_hooks hooks;          /* which print what the library logs */
};

/* `takes` is NULL, or says which flags the command has. `words` starts with the command's name, and
 * is put in another order. The arguments must not move. The caller destroys their flags, after a
 * complaint too. */
bool parse_arguments(struct arguments *arguments, int count, char **words,
                     bool (*takes)(const clv_flag_info *flag));

/* Whether one of the reports goes to standard output. */
bool prints_a_report(const clv_options *options);

/* On a terminal, with colour, and with its lines broken between words. */
void print_text(FILE *out, const char *text);
bool print_result(FILE *out, const clv_result *result, bool is_verbose);

/* Opens the device of --device, or else the one that the Khronos suite's variables choose. `given`
 * may overrule each of those. From now on a signal cancels the context, until close_context(). */
enum { DEVICE_TYPE, PLATFORM_INDEX, DEVICE_INDEX, DEVICE_VARIABLE_COUNT };
bool open_context(clv_context **context, const struct arguments *arguments,
                  const char *const given[DEVICE_VARIABLE_COUNT]);
void close_context(clv_context *context);
bool was_interrupted(void);

int devices_command(int count, char **words);
int list_command(int count, char **words);
int run_command(int count, char **words);
int fuzz_command(int count, char **words);
int report_command(int count, char **words);
int triage_command(int count, char **words);
int diff_command(int count, char **words);

#endif
