#include "os/commands.h"

#include "os/files.h"
#include "os/threads.h"
#include "support/test.h"

#include <signal.h>
#include <sys/wait.h>

static char *folder;

static int run_script(const char *script, int number, char output[64])
{
    char log[1024];
    int status = -1;
    FILE *file;

    snprintf(log, sizeof log, "%s/%d", folder, number);
    if (clv_run_command((const char *[]){ "sh", "-c", script, "a  b", NULL }, log, &status) != 0)
        return -1;
    file = clv_open_to_read(log);
    output[fread(output, 1, 63, file)] = '\0';
    fclose(file);
    return status;
}

static void reap_all(int unused)
{
    int error = errno;

    (void)unused;
    while (waitpid(-1, NULL, WNOHANG) > 0)
        continue;
    errno = error;
}

static void *exit_with_own_number(void *argument)
{
    int *number = argument;
    char script[32], output[64];

    snprintf(script, sizeof script, "exit %d", *number);
    *number = run_script(script, *number, output);
    return NULL;
}

TABLE_TEST(a_command_gives_its_status_whatever_becomes_of_sigchld, 3)
{
    clv_thread threads[8];
    int numbers[8];

    sigaction(SIGCHLD,
              &(struct sigaction){ .sa_handler = row == 2 ? reap_all
                                                 : row    ? SIG_IGN
                                                          : SIG_DFL },
              NULL);
    ck_assert_int_eq(clv_make_temporary_folder(&folder), 0);
    for (int i = 0; i < 8; i++) {
        numbers[i] = i;
        ck_assert_int_eq(clv_thread_start(&threads[i], exit_with_own_number, &numbers[i]), 0);
    }
    for (int i = 0; i < 8; i++) {
        clv_thread_join(threads[i]);
        ck_assert_int_eq(numbers[i], i);
    }
    clv_empty_folder(folder, true);
}

TEST(a_command_has_no_input_one_log_and_default_signals)
{
    char output[64];
    int status;

    ck_assert_int_eq(clv_make_temporary_folder(&folder), 0);
    ck_assert_int_eq(run_script("cat; echo \"$0\"; echo error >&2", 0, output), 0);
    ck_assert_str_eq(output, "a  b\nerror\n");
    signal(SIGTERM, SIG_IGN);
    ck_assert_int_eq(run_script("kill $$", 0, output), 128 + SIGTERM);
    ck_assert_int_eq(
        clv_run_command((const char *[]){ "clverify-absent", NULL }, "/dev/null", &status), ENOENT);
    ck_assert_int_eq(clv_run_command((const char *[]){ "sh", NULL }, folder, &status), EISDIR);
    clv_empty_folder(folder, true);
}
