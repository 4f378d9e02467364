/* Reads the evidence out of each result. */
#include "triage/triage.h"

#include "base/parse.h"
#include "numeric/type.h"
#include "results/header.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    IS_NAN,
    IS_INFINITE,
    IS_NEGATIVE_ZERO,
    IS_ZERO,
    IS_SUBNORMAL,
    IS_LEAST,
    IS_HUGE,
    IS_NEGATIVE,
    CLASS_COUNT
};

const char *const clv_value_classes[CLASS_COUNT + 1] = { "NaN",  "infinite",  "-0",
                                                         "zero", "subnormal", "the least value",
                                                         "huge", "negative" };

/* The first several may only be those of a panic or an assertion. */
enum { SITE_FRAMES = 12 };

/* From 2^23 up, a float has no fraction. An infinity and a NaN count as huge too. */
static uint32_t classes_of(uint32_t type_number, uint64_t bits)
{
    const struct clv_type_info *type = clv_type_info(type_number);
    bool is_negative = (type->is_signed || clv_is_float(type)) && bits & clv_top_bit(type);
    uint64_t magnitude = clv_magnitude(type, bits);
    uint32_t classes = (uint32_t)(is_negative && !clv_is_nan(type, bits)) << IS_NEGATIVE;

    if (!clv_is_float(type))
        return classes | (uint32_t)!bits << IS_ZERO |
               (uint32_t)(is_negative && !magnitude) << IS_LEAST;
    return classes | (uint32_t)clv_is_nan(type, bits) << IS_NAN |
           (uint32_t)(magnitude == clv_infinity(type)) << IS_INFINITE |
           (uint32_t)(is_negative && !magnitude) << IS_NEGATIVE_ZERO |
           (uint32_t)!magnitude << IS_ZERO |
           (uint32_t)clv_is_subnormal(type, bits) << IS_SUBNORMAL |
           (uint32_t)(magnitude >= clv_power_of_two(type, type->size == 2 ? 10 : 23)) << IS_HUGE;
}

static const char *keep(struct clv_triage *triage, struct clv_text text)
{
    const char *copy = clv_arena_copy(&triage->texts, clv_text_string(&text));

    clv_text_free(&text);
    return copy ? copy : "";
}

static bool is_type_name(const char *word, size_t length)
{
    for (uint32_t type = CLV_CHAR; clv_type_name(type); type++)
        if (strlen(clv_type_name(type)) == length && !strncmp(word, clv_type_name(type), length))
            return true;
    return false;
}

/* A case's name has its built-in, then its type, and then anything else. */
static struct clv_text name_before_type(const char *name)
{
    const char *start = strchr(name, '.') ? strchr(name, '.') + 1 : name;
    const char *end = start + strcspn(start, "_");

    while (*end && !is_type_name(end + 1, strcspn(end + 1, "_")))
        end += 1 + strcspn(end + 1, "_");
    return clv_format("%.*s", (int)(end - start), start);
}

/* Fills in what the catalogue says of the case. One that it lacks has only its name. */
static struct clv_case_info look_up(struct clv_triage *triage, struct clv_symptom *symptom)
{
    struct clv_case_id id = { 0 };
    struct clv_case_info info;
    const char *name = symptom->name;
    char origin[CLV_NAME_SIZE];
    size_t place;

    if (clv_catalogue_find(triage->catalogue, name, &place))
        id = triage->catalogue->cases[place].id;
    info = clv_case_info(id);
    if (info.origin.family && clv_case_name(info.origin, origin) == CLV_OK)
        name = origin;
    symptom->family = keep(triage, clv_format("%.*s", (int)strcspn(name, "."), name));
    symptom->built_in = info.built_in ? info.built_in : keep(triage, name_before_type(name));
    symptom->traits.form = info.form ? info.form : "";
    symptom->types = info.types;
    symptom->names_a_function = info.built_in != NULL;
    return info;
}

static struct clv_text key_of_passes(const struct clv_symptom *symptom)
{
    return clv_format("%s.%s", symptom->family, symptom->built_in);
}

const json_t *clv_passes_of(const struct clv_triage *triage, const struct clv_symptom *symptom)
{
    struct clv_text key = key_of_passes(symptom);
    const json_t *passes = json_object_get(triage->passes, clv_text_string(&key));

    clv_text_free(&key);
    return passes;
}

void clv_sort_passes(struct clv_triage *triage)
{
    triage->passes = triage->passes ? triage->passes : clv_json_object();
    for (size_t i = 0; i < json_array_size(triage->unsorted); i++) {
        struct clv_symptom subject = { .name = clv_string_of(json_array_get(triage->unsorted, i)) };
        struct clv_text key;

        look_up(triage, &subject);
        key = key_of_passes(&subject);
        clv_push(clv_list_at(triage->passes, clv_text_string(&key)),
                 json_pack("[ssi]", subject.name, subject.traits.form, (int)subject.types));
        clv_text_free(&key);
    }
    json_array_clear(triage->unsorted);
}

/* The complaint in a log, less the names and the numbers that differ from kernel to kernel. */
static struct clv_text complaint_in(const char *log)
{
    const char *line = strstr(log, "rror");
    struct clv_text words = { 0 };

    for (line = line ? line : log; line > log && line[-1] != '\n';)
        line--;
    for (size_t length; *line && *line != '\n'; line += length + (line[length] == ' ')) {
        bool is_plain = true;

        length = strcspn(line, " \n");
        for (size_t i = 0; i < length; i++)
            is_plain = is_plain &&
                       (isupper((unsigned char)line[0]) || !strchr("_'\"/(", line[i])) &&
                       !isdigit((unsigned char)line[i]);
        if (is_plain && !is_type_name(line, length))
            clv_text_add(&words, "%.*s ", (int)length, line);
    }
    return words;
}

static struct clv_text kinds_of(const clv_mismatch *mismatch)
{
    uint32_t got =
        mismatch->output_count ? classes_of(mismatch->output_types[0], mismatch->got[0]) : 0;
    struct clv_text kinds = { 0 };

    for (size_t k = 0; k < mismatch->operand_count; k++)
        clv_text_add_char(&kinds,
                          clv_is_float(clv_type_info(mismatch->operand_types[k])) ? 'f' : 'i');
    if (mismatch->operand_count)
        clv_text_put(&kinds, got >> IS_NAN & 1 ? " nan" : got >> IS_INFINITE & 1 ? " inf" : "");
    else if (mismatch->output_count && !strcmp(mismatch->rule, clv_rules[CLV_RULE_VALUE].name))
        clv_text_put(&kinds, clv_is_float(clv_type_info(mismatch->output_types[0])) ? "f" : "i");
    return kinds;
}

static uint32_t classes_of_other_lanes(const clv_mismatch *mismatch)
{
    uint32_t classes = 0;

    for (size_t k = 0; k < mismatch->operand_count; k++)
        for (size_t lane = 0; lane < mismatch->width; lane++)
            classes |= classes_of(mismatch->operand_types[k], mismatch->vector[k][lane]) &
                       ~classes_of(mismatch->operand_types[k], mismatch->input[k]);
    return classes & (1U << IS_NAN | 1U << IS_INFINITE | 1U << IS_HUGE);
}

static void take_first_mismatch(struct clv_triage *triage, struct clv_symptom *symptom,
                                json_t *object, const clv_mismatch *mismatch)
{
    const char *rule = symptom->traits.rule;
    struct clv_traits *traits = &symptom->traits;

    clv_push(json_object_get(symptom->record, "mismatches"), json_copy(object));
    symptom->names_a_function |= strstr(mismatch->call, symptom->built_in) != NULL;
    if (symptom->verdict != CLV_FAIL)
        return;
    traits->variant = keep(triage, clv_format("%s", mismatch->variant));
    memset(traits->operands, 0xff, mismatch->operand_count * sizeof *traits->operands);
    traits->other_lanes = traits->needs_vectors ? UINT32_MAX : 0;
    symptom->kinds = keep(triage, kinds_of(mismatch));
    if (!strcmp(rule, clv_rules[CLV_RULE_BUILD].name) ||
        !strcmp(rule, clv_rules[CLV_RULE_API_ERROR].name))
        traits->site = keep(triage, complaint_in(mismatch->detail));
    else if (!mismatch->operand_count && !strcmp(rule, clv_rules[CLV_RULE_UNWRITTEN].name))
        traits->values = "nothing";
    else if (!mismatch->operand_count && mismatch->expected_count)
        traits->values =
            keep(triage, clv_format("%x %x", (unsigned)(uint8_t)mismatch->expected[0][0],
                                    (unsigned)(uint8_t)mismatch->got[0]));
    else if (!mismatch->operand_count && !strpbrk(mismatch->detail, "0123456789\""))
        traits->values = keep(triage, clv_format("%s", mismatch->detail)); /* a fixed sentence */
}

static void read_mismatches(struct clv_triage *triage, struct clv_symptom *symptom,
                            const json_t *mismatches, const char *variants_beyond_cts)
{
    struct clv_traits *traits = &symptom->traits;
    bool is_in_cts_variant = false;

    for (size_t i = 0; i < json_array_size(mismatches); i++) {
        const clv_mismatch mismatch = clv_mismatch_of(json_array_get(mismatches, i));

        if (strcmp(mismatch.rule, traits->rule) != 0)
            continue;
        if (!clv_mismatch_in(symptom)) {
            symptom->mismatch = i;
            take_first_mismatch(triage, symptom, json_array_get(mismatches, i), &mismatch);
        }
        is_in_cts_variant |=
            !variants_beyond_cts || !clv_has_word(variants_beyond_cts, mismatch.variant);
        if (strcmp(mismatch.variant, traits->variant) != 0)
            traits->variant = "";
        for (size_t k = 0; k < mismatch.operand_count; k++)
            traits->operands[k] &= classes_of(mismatch.operand_types[k], mismatch.input[k]);
        traits->other_lanes &= classes_of_other_lanes(&mismatch);
        /* Zeros fill the lanes around an edge, and a sign is as likely as not. */
        for (size_t k = 0; k < mismatch.operand_count && traits->needs_vectors; k++)
            traits->operands[k] &= ~(1U << IS_ZERO | 1U << IS_NEGATIVE);
    }
    symptom->is_checked_by_cts &= is_in_cts_variant || !clv_mismatch_in(symptom);
}

static struct clv_text site_of_crash(const json_t *record)
{
    const json_t *frames = json_object_get(record, "frames");
    struct clv_text site = { 0 };

    for (size_t i = 0; i < json_array_size(frames) && i < SITE_FRAMES; i++)
        clv_text_add(&site, "%s ", clv_string_of(json_array_get(frames, i)));
    return site;
}

static void read_rule(struct clv_symptom *symptom, const struct clv_case_info *info)
{
    const struct clv_case_rules rules = { .own = info->rules };
    clv_rule rule = clv_rule_named(&rules, symptom->traits.rule, strlen(symptom->traits.rule));

    symptom->rule = rule ? clv_rule_info(&rules, rule) : NULL;
    symptom->caveat = !rule                         ? NULL
                      : rule == info->disputed_rule ? info->dispute
                                                    : symptom->rule->caveat;
    symptom->is_checked_by_cts =
        !info->is_beyond_cts &&
        !(rule && (symptom->rule->is_beyond_cts || info->rules_beyond_cts >> rule & 1));
}

/* One that is too long for a file is not kept for each of a thousand image formats either. */
static bool has_needless_reproducer(const struct clv_triage *triage, const struct clv_symptom *new)
{
    bool is_long = json_string_length(json_object_get(clv_mismatch_in(new), CLV_REPRODUCER_TEXT)) >
                   CLV_LONGEST_STORED_REPRODUCER;

    for (size_t i = 0; is_long && i < triage->count; i++)
        if (clv_are_alike(&triage->symptoms[i], new))
            return true;
    return false;
}

static void add_symptom(struct clv_triage *triage, struct clv_symptom symptom,
                        const struct clv_case_info *info, const json_t *header,
                        const json_t *record)
{
    const json_t *breaches = json_object_get(record, "breaches");

    for (size_t i = 0; i < json_array_size(breaches); i++) {
        const json_t *breach = json_array_get(breaches, i);

        if (clv_count_at(breach, "count") && clv_count_at(breach, "width") <= CLV_MAX_LANES &&
            !strcmp(clv_string_at(breach, "rule"), symptom.traits.rule))
            symptom.widths |= CLV_WIDTH(clv_count_at(breach, "width"));
    }
    symptom.traits.needs_vectors =
        symptom.widths && !((symptom.widths | clv_conditions_of(header).untried_widths) &
                            (CLV_WIDTH(0) | CLV_WIDTH(1)));
    symptom.traits.site = keep(triage, site_of_crash(record));
    symptom.record = clv_note_allocation(json_copy((json_t *)record));
    json_object_del(symptom.record, "accuracy");
    clv_put(symptom.record, "mismatches", json_array());
    read_rule(&symptom, info);
    read_mismatches(triage, &symptom, json_object_get(record, "mismatches"),
                    info->variants_beyond_cts);
    if (has_needless_reproducer(triage, &symptom))
        json_object_del(clv_mismatch_in(&symptom), CLV_REPRODUCER_TEXT);
    if (!CLV_APPEND(triage->symptoms, triage->count, symptom))
        json_decref(symptom.record);
}

static void add_failure(struct clv_triage *triage, struct clv_symptom subject,
                        const struct clv_case_info *info, const json_t *header,
                        const json_t *record)
{
    const json_t *breaches = json_object_get(record, "breaches");
    size_t first = triage->count;

    for (size_t i = 0; subject.verdict == CLV_FAIL && i < json_array_size(breaches); i++) {
        const char *rule = clv_string_at(json_array_get(breaches, i), "rule");

        if (!clv_count_at(json_array_get(breaches, i), "count") ||
            (triage->count > first && !strcmp(rule, subject.traits.rule)))
            continue;
        subject.traits.rule = keep(triage, clv_format("%s", rule));
        add_symptom(triage, subject, info, header, record);
    }
    subject.traits.rule = clv_verdict_name(subject.verdict);
    if (triage->count == first)
        add_symptom(triage, subject, info, header, record);
}

static void drop_symptoms(struct clv_triage *triage, size_t kept)
{
    while (triage->count > kept)
        json_decref(triage->symptoms[--triage->count].record);
}

void clv_triage_add(struct clv_triage *triage, const json_t *header, const json_t *record)
{
    struct clv_symptom subject = {
        .name = clv_string_at(record, "case"),
        .traits = { .variant = "", .values = "" },
        .kinds = "",
        .verdict = clv_verdict_of(record),
        .is_known = clv_final_status_of(record) == CLV_FINAL_KNOWN,
    };
    size_t before = triage->count;
    struct clv_case_info info;

    if (subject.verdict == CLV_PASS) {
        triage->unsorted = triage->unsorted ? triage->unsorted : clv_json_array();
        clv_push(triage->unsorted, json_incref(json_object_get(record, "case")));
    }
    if (!clv_is_driver_fault(subject.verdict))
        return;
    subject.name = keep(triage, clv_format("%s", subject.name));
    info = look_up(triage, &subject);
    add_failure(triage, subject, &info, header, record);
    if (clv_take_shortage()) {
        drop_symptoms(triage, before);
        clv_note_allocation(NULL);
    }
}

json_t *clv_mismatch_in(const struct clv_symptom *symptom)
{
    return json_array_get(json_object_get(symptom->record, "mismatches"), 0);
}

void clv_triage_free(struct clv_triage *triage)
{
    drop_symptoms(triage, 0);
    free(triage->symptoms);
    json_decref(triage->passes);
    json_decref(triage->unsorted);
    clv_arena_free(&triage->texts);
}
