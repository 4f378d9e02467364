#include "engine/offline/compiler.h"

#include "base/file_text.h"
#include "engine/offline/spirv.h"
#include "engine/offline/target.h"
#include "engine/source.h"
#include "os/commands.h"
#include "os/files.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CODE_MIB = 256, LONGEST_OUTPUT = 1 << 16, TOOL_NAME_SIZE = 32 };

/* The releases of LLVM whose tools are looked for by their numbered names. */
enum { OLDEST_LLVM = 15, NEWEST_LLVM = 25 };

struct clv_offline_compiler {
    const clv_options *options;
    struct clv_target target;
    const char *cache;     /* NULL if there is none */
    const char *validator; /* likewise */
    const char *scratch;
    char *own_scratch;
    char clang[TOOL_NAME_SIZE], translator[TOOL_NAME_SIZE];
    atomic_uint task_count;
};

/* One program's compiling, in a folder of its own. A lack of memory is noticed when a command is
 * run. */
struct task {
    struct clv_offline_compiler *compiler;
    struct clv_arena arena;
    const char *folder;
    char name[32];      /* of the program's files, less their endings */
    const char **words; /* of the next command */
    size_t word_count;
    bool is_short_of_memory;
    struct clv_text *log;
};

/* The text lasts as long as the task. */
CLV_PRINTF(2, 3) static const char *format(struct task *task, const char *form, ...)
{
    struct clv_text text = { 0 };
    const char *copy;
    va_list arguments;

    va_start(arguments, form);
    clv_text_add_list(&text, form, arguments);
    va_end(arguments);
    copy = text.failed ? NULL : clv_arena_copy(&task->arena, clv_text_string(&text));
    clv_text_free(&text);
    task->is_short_of_memory |= !copy;
    return copy ? copy : "";
}

static const char *program_file(struct task *task, const char *folder, const char *ending)
{
    return format(task, "%s/%s%s", folder, task->name, ending);
}

static const char *target_file(struct task *task, const char *folder, size_t file)
{
    return format(task, "%s/%08" PRIx32 "%s", folder, task->compiler->target.hash,
                  clv_target_endings[file]);
}

static clv_status check_written(const char *path, int error)
{
    return error ? clv_fail(CLV_EFILE, "cannot write %s: %s", path, strerror(error)) : CLV_OK;
}

static clv_status save(const char *path, const char *bytes, size_t size)
{
    return check_written(path, clv_write_file(path, bytes, size));
}

static clv_status start_task(struct task *task)
{
    task->folder = format(task, "%s/%u", task->compiler->scratch,
                          atomic_fetch_add(&task->compiler->task_count, 1));
    return check_written(task->folder, clv_make_folder(task->folder));
}

static void end_task(struct task *task)
{
    if (task->folder)
        clv_empty_folder(task->folder, true);
    free((void *)task->words);
    clv_arena_free(&task->arena);
}

static void add_word(struct task *task, const char *word)
{
    task->is_short_of_memory |= !CLV_APPEND(task->words, task->word_count, word);
}

/* Splits at the spaces that are not within quotes. */
static void add_words(struct task *task, const char *line)
{
    static const char spaces[] = " \t\r\n";

    while (*(line += strspn(line, spaces))) {
        struct clv_text word = { 0 };

        for (char quote = 0; *line && (quote || !strchr(spaces, *line)); line++) {
            if (quote ? *line == quote : *line == '"' || *line == '\'')
                quote = (char)(quote ? 0 : *line);
            else
                clv_text_add_char(&word, *line);
        }
        task->is_short_of_memory |= word.failed;
        add_word(task, format(task, "%s", clv_text_string(&word)));
        clv_text_free(&word);
    }
}

/* A path, or a command such as "python3 compile.py". */
static void add_program(struct task *task, const char *program)
{
    if (clv_file_status(program).is_regular)
        add_word(task, strpbrk(program, "/\\") ? program : format(task, "./%s", program));
    else
        add_words(task, program);
}

/* Runs the words so far. CLV_ENOTSUP if that cannot start, and CLV_EBUILD with `complaint` if it
 * fails. */
static clv_status run(struct task *task, const char *complaint)
{
    const char *output = format(task, "%s/output", task->folder), *name;
    int error, status = 0;

    add_word(task, NULL);
    task->word_count = 0;
    if (task->is_short_of_memory)
        return clv_out_of_memory();
    name = task->words[0] ? task->words[0] : "";
    error = *name ? clv_run_command(task->words, output, &status) : ENOENT;
    if (error)
        return clv_fail(CLV_ENOTSUP, "cannot run \"%s\": %s", name, strerror(error));
    if (task->log)
        clv_read_file(task->log, output, LONGEST_OUTPUT);
    clv_remove_file(output);
    return status ? clv_fail(CLV_EBUILD, "%s: %s gave the status %d", complaint, name, status)
                  : CLV_OK;
}

static bool is_installed(struct task *task, const char *program)
{
    add_program(task, program);
    add_word(task, "--version");
    return run(task, "") != CLV_ENOTSUP;
}

/* The translator reads only its own release's bitcode, so the two must match. */
static clv_status find_clang(struct task *task)
{
    struct clv_offline_compiler *compiler = task->compiler;

    for (int release = NEWEST_LLVM; release >= OLDEST_LLVM - 1; release--) {
        const char *suffix = release < OLDEST_LLVM ? "" : format(task, "-%d", release);

        snprintf(compiler->clang, TOOL_NAME_SIZE, "clang%s", suffix);
        snprintf(compiler->translator, TOOL_NAME_SIZE, "llvm-spirv%s", suffix);
        if (is_installed(task, compiler->translator) && is_installed(task, compiler->clang))
            return CLV_OK;
    }
    return clv_fail(
        CLV_ENOTSUP,
        "--compile spir-v needs clang and llvm-spirv of one release, %d or later, on the "
        "PATH; on Debian 12, install clang-15 and llvm-spirv-15, or give a "
        "--compilation-program",
        OLDEST_LLVM);
}

static bool may_compile(const clv_options *options)
{
    return options->compilation_cache_mode != CLV_CACHE_FORCE_READ && !clv_only_exports(options);
}

static clv_status find_tools(struct task *task)
{
    const clv_options *options = task->compiler->options;
    const char *validator = options->spirv_validator ? options->spirv_validator : "spirv-val";

    CLV_TRY(start_task(task));
    if (may_compile(options) && !options->compilation_program)
        CLV_TRY(find_clang(task));
    if (options->compile != CLV_COMPILE_SPIR_V || options->flags & CLV_DISABLE_SPIRV_VALIDATION)
        return CLV_OK;
    if (is_installed(task, validator))
        task->compiler->validator = validator;
    else if (options->spirv_validator)
        return clv_fail(CLV_ENOTSUP, "the SPIR-V validator is missing: %s", clv_last_error());
    return CLV_OK;
}

static clv_status check_options(const clv_options *options)
{
    if (options->compile == CLV_COMPILE_BINARY && may_compile(options) &&
        !options->compilation_program)
        return clv_fail(CLV_EINVAL, "--compile binary needs the vendor's --compilation-program");
    if (options->implementation && !may_compile(options))
        return clv_fail(CLV_EINVAL, "--implementation must ask a compiler for the function's "
                                    "overloads, so it cannot go with force-read or dump-cl-files");
    return CLV_OK;
}

static clv_status open_cache(struct clv_offline_compiler *compiler)
{
    const clv_options *options = compiler->options;

    if (!clv_has_program_cache(options))
        return CLV_OK;
    compiler->cache = options->compilation_cache_path ? options->compilation_cache_path : ".";
    if (options->compilation_cache_mode != CLV_CACHE_FORCE_READ)
        return check_written(compiler->cache, clv_make_folder(compiler->cache));
    return clv_file_status(compiler->cache).is_folder
               ? CLV_OK
               : clv_fail(CLV_EFILE, "the compilation cache %s is no folder", compiler->cache);
}

clv_status clv_make_scratch_folder(char **path)
{
    int error = clv_make_temporary_folder(path);

    return error ? clv_fail(CLV_EFILE,
                            "cannot make a folder in %s: %s; set TMPDIR to one that can be written",
                            clv_temporary_folder(), strerror(error))
                 : CLV_OK;
}

clv_status clv_offline_open(struct clv_offline_compiler **out, const clv_options *options,
                            const struct clv_driver *driver, const char *scratch)
{
    struct clv_offline_compiler *compiler;
    struct task task = { 0 };
    clv_status status;

    *out = NULL;
    /* Otherwise the source would be tested, and pass for the offline compiler's work. */
    if (!options->compile && (options->compilation_program || options->compilation_cache_path ||
                              options->compilation_cache_mode))
        return clv_fail(CLV_EINVAL,
                        "the --compilation flags need --compile spir-v or --compile binary");
    if (!options->compile)
        return CLV_OK;
    CLV_TRY(check_options(options));
    *out = task.compiler = compiler = calloc(1, sizeof *compiler);
    if (!compiler)
        return clv_out_of_memory();
    compiler->options = options;
    CLV_TRY(clv_target_describe(&compiler->target, driver, (clv_compile)options->compile));
    CLV_TRY(open_cache(compiler));
    if (!scratch)
        CLV_TRY(clv_make_scratch_folder(&compiler->own_scratch));
    compiler->scratch = scratch ? scratch : compiler->own_scratch;
    status = find_tools(&task);
    end_task(&task);
    return status;
}

void clv_offline_close(struct clv_offline_compiler *compiler)
{
    if (!compiler)
        return;
    if (compiler->own_scratch)
        clv_empty_folder(compiler->own_scratch, true);
    free(compiler->own_scratch);
    clv_target_free(&compiler->target);
    free(compiler);
}

/* All that a compiler needs. */
static clv_status save_inputs(struct task *task, const char *folder,
                              const struct clv_program_code *code)
{
    const struct clv_text *files = task->compiler->target.files;

    for (size_t i = 0; i < CLV_TARGET_FILE_COUNT && files[i].length; i++)
        CLV_TRY(save(target_file(task, folder, i), files[i].chars, files[i].length));
    CLV_TRY(save(program_file(task, folder, ".options"), code->options, strlen(code->options)));
    return save(program_file(task, folder, ".cl"), code->source, strlen(code->source));
}

static const char refusal[] = "the offline compiler refuses the kernel";

static clv_status run_vendors_program(struct task *task, const char *options, const char *output)
{
    const clv_options *given = task->compiler->options;

    add_program(task, given->compilation_program);
    add_word(task, given->compile == CLV_COMPILE_SPIR_V ? "--mode=spir-v" : "--mode=binary");
    add_word(task, format(task, "--source=%s", program_file(task, task->folder, ".cl")));
    add_word(task, format(task, "--output=%s", output));
    add_word(task,
             format(task, "--cl-device-info=%s", target_file(task, task->folder, CLV_DEVICE_INFO)));
    if (*options)
        add_word(task, "--");
    add_words(task, options);
    return run(task, refusal);
}

/* A -cl-std among the program's options overrides the target's. */
static clv_status run_clang(struct task *task, const char *options, const char *output)
{
    const char *bitcode = program_file(task, task->folder, ".bc");

    add_word(task, task->compiler->clang);
    add_word(task, format(task, "@%s", target_file(task, task->folder, CLV_CLANG_OPTIONS)));
    add_words(task, options);
    add_word(task, program_file(task, task->folder, ".cl"));
    add_word(task, "-o");
    add_word(task, bitcode);
    CLV_TRY(run(task, refusal));
    add_word(task, task->compiler->translator);
    add_word(task, format(task, "@%s", target_file(task, task->folder, CLV_TRANSLATOR_OPTIONS)));
    add_word(task, bitcode);
    add_word(task, "-o");
    add_word(task, output);
    return run(task, refusal);
}

static clv_status take_output(struct task *task, const char *path, uint64_t tag,
                              struct clv_program_code *code)
{
    struct clv_text bytes = { 0 };
    int error = clv_read_file(&bytes, path, (size_t)MOST_CODE_MIB << 20);

    code->bytes = bytes.chars;
    code->size = bytes.length;
    if (error == ENOENT || (!error && !code->size))
        return clv_fail(CLV_EBUILD, "the offline compiler wrote nothing");
    if (error)
        return clv_fail(CLV_EFILE, "cannot read %s: %s", path, strerror(error));
    if (code->form != CLV_CODE_IL)
        return CLV_OK;
    CLV_TRY(clv_check_module(code->bytes, code->size, format(task, CLV_TAG_FORMAT, tag)));
    if (!task->compiler->validator)
        return CLV_OK;
    add_program(task, task->compiler->validator);
    add_word(task, path);
    return run(task, "the offline compiler's module is not valid");
}

static clv_status compile(struct task *task, uint64_t tag, struct clv_program_code *code)
{
    const struct clv_offline_compiler *compiler = task->compiler;
    const clv_options *options = compiler->options;
    const char *cache = compiler->cache, *ending = compiler->target.ending, *output;
    const char *cached = cache ? program_file(task, cache, ending) : NULL;

    if (clv_only_exports(options))
        return save_inputs(task, cache, code);
    CLV_TRY(start_task(task));
    if (cached && options->compilation_cache_mode != CLV_CACHE_OVERWRITE &&
        clv_file_status(cached).exists) {
        clv_status status = take_output(task, cached, tag, code);

        return status == CLV_EBUILD ? clv_fail(status, "%s (%s)", clv_last_error(), cached)
                                    : status;
    }
    if (!may_compile(options))
        return clv_fail(CLV_EFILE,
                        "the compilation cache lacks %s; export it with dump-cl-files and the same "
                        "options, and compile it",
                        cached);
    output = program_file(task, task->folder, ending);
    CLV_TRY(save_inputs(task, task->folder, code));
    CLV_TRY((options->compilation_program ? run_vendors_program : run_clang)(task, code->options,
                                                                             output));
    CLV_TRY(take_output(task, output, tag, code));
    if (!cached)
        return CLV_OK;
    CLV_TRY(save_inputs(task, cache, code));
    return save(cached, code->bytes, code->size);
}

clv_status clv_offline_compile(struct clv_offline_compiler *compiler, const char *source,
                               const char *options, uint64_t tag, struct clv_program_code *code,
                               struct clv_text *log)
{
    struct task task = { compiler, .log = log };
    clv_status status;

    *code = (struct clv_program_code){
        compiler->options->compile == CLV_COMPILE_SPIR_V ? CLV_CODE_IL : CLV_CODE_BINARY,
        .options = clv_copy_string(options), .source = clv_copy_string(source)
    };
    snprintf(task.name, sizeof task.name, "%08" PRIx32 "-" CLV_TAG_FORMAT, compiler->target.hash,
             clv_program_hash(source, options));
    status = code->options && code->source ? compile(&task, tag, code) : clv_out_of_memory();
    end_task(&task);
    return task.is_short_of_memory ? clv_out_of_memory() : status;
}
