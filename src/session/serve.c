/* The worker: it alone loads the driver, and does as the harness's messages say. */
#include "session/references.h"

#include "device/discovery.h"
#include "engine/part.h"
#include "engine/run.h"
#include "families/catalogue.h"
#include "families/random/random.h"
#include "os/files.h"
#include "results/record.h"

#include <string.h>

static const double progress_seconds = 0.05;

struct server {
    clv_channel channel;
    struct clv_message message;
    struct clv_reference_clients references;
    struct clv_context *context;
    uint64_t wants;

    struct clv_engine_run *run;
    struct clv_flags flags; /* its arena holds the run's cases too */
    struct clv_text digests;
    clv_progress told; /* only its numbers are still valid */
    double told_at;
};

/* The harness is gone, or memory is short. There is nobody to tell. */
static void give_up_unless(bool goes_on)
{
    if (!goes_on)
        _Exit(CLV_WORKER_GAVE_UP);
}

static void send_message(struct server *server)
{
    give_up_unless(clv_message_send(&server->message, clv_move_patiently, &server->channel));
}

static void receive_message(struct server *server)
{
    give_up_unless(clv_message_receive(&server->message, clv_move_patiently, &server->channel));
}

static void tell_log(void *user, clv_log_level level, const char *text)
{
    struct server *server = user;

    clv_message_start(&server->message, CLV_SAYS_LOG);
    clv_message_add_number(&server->message, level);
    clv_message_add_string(&server->message, text);
    send_message(server);
}

static void tell_begin(void *user, const char *name)
{
    struct server *server = user;

    clv_message_start(&server->message, CLV_SAYS_BEGIN);
    clv_message_add_string(&server->message, name);
    send_message(server);
    receive_message(server);
}

/* Every change in what is in flight is told; a mere count can wait. A hook that cancels is answered
 * by killing the worker, so none of these hooks does. */
static int tell_progress(void *user, const clv_progress *progress)
{
    struct server *server = user;
    const clv_progress *told = &server->told;
    bool has_changed = progress->stage != CLV_STAGE_LAUNCH || told->stage != CLV_STAGE_LAUNCH ||
                       progress->cases_done != told->cases_done ||
                       progress->building_count != told->building_count;
    bool awaits_answer = has_changed && server->wants & CLV_WANTS_PROGRESS;

    if (!has_changed && clv_seconds() - server->told_at < progress_seconds)
        return 0;
    server->told = *progress;
    server->told_at = clv_seconds();
    clv_message_start(&server->message, CLV_SAYS_PROGRESS);
    clv_message_add_number(&server->message, awaits_answer);
    CLV_MESSAGE_ADD(&server->message, *progress);
    clv_message_add_string(&server->message, progress->running);
    clv_message_add_strings(&server->message, progress->building, (size_t)progress->building_count);
    send_message(server);
    if (awaits_answer)
        receive_message(server);
    return 0;
}

static int ask_about_program(struct server *server, enum clv_message_kind kind,
                             const clv_program_info *program, clv_status status, const char *log)
{
    clv_message_start(&server->message, kind);
    clv_message_add_number(&server->message, program->hash);
    clv_message_add_strings(&server->message, program->cases, program->case_count);
    clv_message_add_string(&server->message, program->source);
    clv_message_add_string(&server->message, program->build_options);
    CLV_MESSAGE_ADD(&server->message, status);
    clv_message_add_string(&server->message, log);
    send_message(server);
    receive_message(server);
    return 0;
}

static int ask_for_edit(void *user, const clv_program_info *program, const char **source,
                        const char **build_options)
{
    struct server *server = user;

    ask_about_program(server, CLV_SAYS_EDIT, program, CLV_OK, "");
    *source = clv_message_take_string(&server->message);
    *build_options = clv_message_take_string(&server->message);
    return 0;
}

static int tell_building(void *user, const clv_program_info *program, struct _cl_program **built)
{
    (void)built;
    return ask_about_program(user, CLV_SAYS_BUILDING, program, CLV_OK, "");
}

static int tell_built(void *user, const clv_program_info *program, clv_status status,
                      const char *log)
{
    return ask_about_program(user, CLV_SAYS_BUILT, program, status, log);
}

static void end_run(struct server *server)
{
    clv_engine_run_close(server->run);
    clv_arena_free(&server->flags.arena);
    server->run = NULL;
    server->told = (clv_progress){ 0 };
}

static clv_status take_options(struct server *server)
{
    const char *release = clv_message_take_string(&server->message), *folder;

    if (!release || strcmp(release, clv_version()) != 0)
        return clv_fail(CLV_ENOTSUP,
                        "the worker is from libclverify %s, not %s; install them together",
                        clv_version(), release ? release : "");
    folder = clv_message_take_string(&server->message);
    if (folder)
        clv_confine_worker(folder);
    return clv_message_take_flags(&server->message, &server->flags);
}

static clv_status open_device(struct server *server)
{
    CLV_TRY(take_options(server));
    clv_catch_crashes();
    CLV_TRY(clv_context_open(&server->context, &server->flags.context, &(clv_hooks)CLV_HOOKS_INIT));
    clv_trace_crashes();
    server->context->driver.owns_process = true;
    clv_message_start(&server->message, CLV_SAYS_ANSWER);
    clv_message_add_device(&server->message, server->context->driver.device);
    clv_text_add_bytes(&server->message.bytes, server->context->libraries.chars,
                       server->context->libraries.length);
    return clv_context_enter(server->context);
}

static clv_status list_devices(struct server *server)
{
    struct clv_device_list list = { 0 };
    clv_status status = take_options(server);

    if (status == CLV_OK)
        status = clv_discover_with(&list, &server->flags.context);
    clv_message_start(&server->message, CLV_SAYS_ANSWER);
    clv_message_add_number(&server->message, list.count);
    for (size_t i = 0; i < list.count; i++)
        clv_message_add_device(&server->message, list.devices[i]);
    clv_device_list_free(&list);
    return status;
}

static clv_status take_custom(struct server *server, size_t place, struct clv_case_id *id)
{
    struct clv_arena *arena = &server->flags.arena;
    struct clv_remote_reference *reference = clv_arena_allocate(arena, 1, sizeof *reference);
    clv_custom custom = clv_message_take_custom(&server->message, arena);
    struct clv_family *family;

    if (!reference)
        return clv_out_of_memory();
    custom.reference = clv_ask_harness;
    custom.user = reference;
    CLV_TRY(clv_check_shortage());
    CLV_TRY(clv_custom_family_create(&family, &custom));
    *reference =
        (struct clv_remote_reference){ &server->references, place, *clv_custom_of(family) };
    clv_custom_set_remote(family);
    id->family = family;
    give_up_unless(CLV_APPEND(arena->blocks, arena->count, family));
    return CLV_OK;
}

static clv_status take_kernel(struct server *server, struct clv_case_id *id)
{
    struct clv_given_kernel *given = clv_arena_allocate(&server->flags.arena, 0, sizeof *given);

    if (!given)
        return clv_out_of_memory();
    CLV_MESSAGE_TAKE(&server->message, *given);
    clv_adopt_given_kernel(given);
    id->family = &given->family.base;
    return CLV_OK;
}

/* Where the harness's folder is gone, only a relative path need fail. */
static clv_status take_folders(struct server *server)
{
    const char *working = clv_message_take_string(&server->message);
    const char *scratch = clv_message_take_string(&server->message);

    if (working)
        clv_set_working_folder(working);
    server->context->scratch = scratch ? clv_arena_copy(&server->flags.arena, scratch) : NULL;
    return clv_check_shortage();
}

static clv_status start_run(struct server *server)
{
    struct clv_message *message = &server->message;
    struct clv_case_id *ids;
    size_t count;

    end_run(server);
    CLV_TRY(clv_message_take_flags(message, &server->flags));
    CLV_TRY(take_folders(server));
    count = (size_t)clv_message_take_number(message);
    ids = clv_arena_allocate(&server->flags.arena, count, sizeof *ids);
    if (!ids)
        return clv_out_of_memory();
    for (size_t i = 0; i < count; i++) {
        size_t family = (size_t)clv_message_take_number(message);

        ids[i] = (struct clv_case_id){ clv_family_at(NULL, family),
                                       (size_t)clv_message_take_number(message) };
        if (family == CLV_GIVEN_KERNEL)
            CLV_TRY(take_kernel(server, &ids[i]));
        else if (!ids[i].family)
            CLV_TRY(take_custom(server, i, &ids[i]));
    }
    CLV_TRY(clv_engine_run_open(&server->run, server->context, ids, count, &server->flags.options,
                                &server->context->hooks));
    CLV_TRY(clv_choose_part(&server->run->engine, ids[0], server->flags.part));
    clv_message_start(message, CLV_SAYS_ANSWER);
    clv_message_add_number(message, server->run->engine.settings.options.threads);
    return CLV_OK;
}

static clv_status run_next_case(struct server *server)
{
    uint64_t wants = server->wants = clv_message_take_number(&server->message);
    struct clv_result *result;
    json_t *record;

    server->context->hooks =
        (clv_hooks){ .user = server,
                     .log = wants & CLV_WANTS_LOG ? tell_log : NULL,
                     .case_begin = wants & CLV_WANTS_BEGIN ? tell_begin : NULL,
                     .progress = tell_progress,
                     .edit_program = wants & CLV_WANTS_EDIT ? ask_for_edit : NULL,
                     .supply_program = wants & CLV_WANTS_BUILDING ? tell_building : NULL,
                     .program_built = wants & CLV_WANTS_BUILT ? tell_built : NULL };
    clv_message_take_bytes(&server->message, &server->digests);
    server->run->engine.digests = &server->digests;
    CLV_TRY(clv_engine_run_next(server->run, &result));
    record = clv_record_of(result);
    clv_result_destroy(result);
    /* Before the answer, so that a crash in releasing the run's objects is some case's. */
    if (server->run->is_over && !server->context->is_lost)
        end_run(server);
    clv_message_start(&server->message, CLV_SAYS_ANSWER);
    clv_message_add_number(&server->message, !server->run);
    clv_message_add_number(&server->message, server->context->is_lost);
    clv_message_add_bytes(&server->message, &server->digests);
    clv_write_json(&server->message.bytes, record,
                   JSON_COMPACT | JSON_REAL_PRECISION(CLV_ALL_DIGITS));
    json_decref(record);
    return clv_check_shortage();
}

static void answer(struct server *server, clv_status status)
{
    struct clv_failure failure = { 0 };

    if (status != CLV_OK) {
        clv_failure_save(&failure, status);
        clv_message_start(&server->message, CLV_SAYS_FAILURE);
        CLV_MESSAGE_ADD(&server->message, failure);
    }
    send_message(server);
}

int clv_worker_main(int argument_count, char **arguments)
{
    static struct server server; /* which the driver's threads may outlive */

    if (!clv_was_started_as_worker(argument_count, arguments))
        return 2;
    server.channel = clv_become_worker(arguments);
    clv_reference_clients_init(&server.references, server.channel);
    for (receive_message(&server); server.message.kind != CLV_SAYS_CLOSE;
         receive_message(&server)) {
        enum clv_message_kind kind = server.message.kind;

        if (kind == CLV_SAYS_CHANNELS)
            give_up_unless(clv_reference_clients_renew(
                &server.references, (size_t)clv_message_take_number(&server.message)));
        else
            answer(&server, kind == CLV_SAYS_OPEN   ? open_device(&server)
                            : kind == CLV_SAYS_LIST ? list_devices(&server)
                            : kind == CLV_SAYS_RUN  ? start_run(&server)
                                                    : run_next_case(&server));
    }
    end_run(&server);
    if (server.context)
        clv_context_release(server.context);
    clv_message_start(&server.message, CLV_SAYS_ANSWER);
    send_message(&server);
    return 0; /* the harness watches the driver's own clean-up too */
}
