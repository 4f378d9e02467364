#include "engine/tally.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

void clv_tally_init_like(struct clv_tally *tally, const struct clv_tally *model)
{
    *tally = (struct clv_tally){ .rules = model->rules, .keep = model->keep };
    memcpy(tally->level_ends, model->level_ends, sizeof tally->level_ends);
}

static void free_texts(clv_mismatch *mismatch)
{
    free((void *)mismatch->call);
    free((void *)mismatch->detail);
    free((void *)mismatch->attachments);
}

void clv_tally_clear(struct clv_tally *tally)
{
    for (size_t rule = 0; rule < CLV_RULE_COUNT; rule++) {
        for (size_t place = 0; place <= CLV_WIDTH_COUNT; place++) {
            struct clv_bucket *bucket = &tally->buckets[rule][place];

            for (size_t i = 0; i < bucket->kept_count; i++)
                free_texts(&bucket->kept[i]);
            free(bucket->kept);
            *bucket = (struct clv_bucket){ 0 };
        }
    }
    tally->count = 0;
}

static size_t place_of(uint32_t width)
{
    return width ? clv_width_place(width) + 1 : 0;
}

bool clv_tally_has(const struct clv_tally *tally, clv_rule rule, uint32_t width)
{
    const struct clv_bucket *bucket = &tally->buckets[rule][place_of(width)];

    return bucket->count || bucket->waived;
}

bool clv_tally_is_empty(const struct clv_tally *tally)
{
    for (size_t rule = 0; rule < CLV_RULE_COUNT; rule++)
        for (size_t place = 0; place <= CLV_WIDTH_COUNT; place++)
            if (tally->buckets[rule][place].waived)
                return false;
    return !tally->count;
}

static clv_rule counted_as(const struct clv_tally *tally, clv_rule rule)
{
    const struct clv_rule_info *info = clv_rule_info(tally->rules, rule);

    return info && info->waived_as ? info->waived_as : rule;
}

static struct clv_bucket *bucket_for(struct clv_tally *tally, clv_rule rule, uint32_t width)
{
    return &tally->buckets[counted_as(tally, rule)][place_of(width)];
}

void clv_tally_count_more(struct clv_tally *tally, clv_rule rule, uint32_t width,
                          const char *variant, uint64_t index, uint64_t count)
{
    struct clv_bucket *bucket = bucket_for(tally, rule, width);

    if (clv_is_waived(tally->rules, rule, variant)) {
        bucket->waived += count;
        return;
    }
    bucket->count += count;
    tally->count += count;
    if (tally->is_racing || clv_rule_info(tally->rules, rule)->count_varies)
        bucket->varying += count;
    else
        for (size_t i = 0; i < CLV_LOWER_LEVELS; i++)
            bucket->at_level[i] += index < tally->level_ends[i] ? count : 0;
}

bool clv_level_ends_within(const struct clv_tally *tally, uint64_t first, uint64_t count)
{
    for (size_t i = 0; i < CLV_LOWER_LEVELS; i++)
        if (tally->level_ends[i] > first && tally->level_ends[i] < first + count)
            return true;
    return false;
}

bool clv_tally_has_enough(const struct clv_tally *tally, clv_rule rule, uint32_t width,
                          const char *variant, uint64_t index)
{
    const struct clv_bucket *bucket = &tally->buckets[counted_as(tally, rule)][place_of(width)];

    if (clv_is_waived(tally->rules, rule, variant))
        return bucket->waived != 0;
    return bucket->kept_count == tally->keep && index > bucket->kept[tally->keep - 1].index;
}

bool clv_tally_count(struct clv_tally *tally, clv_rule rule, uint32_t width, const char *variant,
                     uint64_t index)
{
    clv_tally_count_more(tally, rule, width, variant, index, 1);
    return !clv_tally_has_enough(tally, rule, width, variant, index);
}

/* The plain kernel comes before its variants, being the one to report. */
static bool comes_before(const clv_mismatch *a, const clv_mismatch *b)
{
    bool a_is_plain = !strcmp(a->variant, "plain");

    if (a->index != b->index)
        return a->index < b->index;
    if (a_is_plain != !strcmp(b->variant, "plain"))
        return a_is_plain;
    return strcmp(a->variant, b->variant) < 0;
}

/* In one block, for free(). */
static const clv_attachment *const *copy_attachments(const clv_attachment *const *attachments)
{
    size_t count = 0, bytes = 0;
    const clv_attachment **list;
    clv_attachment *copies;
    char *texts;

    for (; attachments && attachments[count]; count++)
        bytes += sizeof *copies + strlen(attachments[count]->text) + 1;
    list = calloc(1, (count + 1) * sizeof(void *) + bytes);
    if (!list)
        return NULL;
    copies = (clv_attachment *)(void *)(list + count + 1);
    texts = (char *)(copies + count);
    for (size_t i = 0; i < count; texts += strlen(texts) + 1, i++) {
        memcpy(texts, attachments[i]->text, strlen(attachments[i]->text) + 1);
        copies[i] = (clv_attachment){ sizeof *copies, 0, attachments[i]->name, texts };
        list[i] = &copies[i];
    }
    return list;
}

clv_status clv_tally_keep(struct clv_tally *tally, clv_rule rule, const clv_mismatch *mismatch)
{
    struct clv_bucket *bucket = bucket_for(tally, rule, mismatch->width);
    clv_mismatch *grown = clv_grow(bucket->kept, bucket->kept_count, sizeof *grown);
    clv_mismatch copy = *mismatch;
    size_t at = bucket->kept_count;

    if (!grown)
        return clv_out_of_memory();
    bucket->kept = grown;
    copy.size = sizeof copy;
    copy.rule = clv_rule_info(tally->rules, rule)->name;
    copy.call = clv_copy_string(mismatch->call ? mismatch->call : "");
    copy.detail = clv_copy_string(mismatch->detail ? mismatch->detail : "");

    copy.attachments = copy_attachments(mismatch->attachments);
    if (!copy.call || !copy.detail || !copy.attachments) {
        free_texts(&copy);
        return clv_out_of_memory();
    }
    clv_make_plain((char *)copy.detail);
    for (; at && comes_before(&copy, &grown[at - 1]); at--)
        grown[at] = grown[at - 1];
    grown[at] = copy;
    if (bucket->kept_count < tally->keep)
        bucket->kept_count++;
    else
        free_texts(&grown[bucket->kept_count]);
    return CLV_OK;
}

clv_status clv_tally_add(struct clv_tally *tally, clv_rule rule, const clv_mismatch *mismatch)
{
    if (!clv_tally_count(tally, rule, mismatch->width, mismatch->variant, mismatch->index))
        return CLV_OK;
    return clv_tally_keep(tally, rule, mismatch);
}

clv_status clv_tally_merge(struct clv_tally *tally, struct clv_tally *from)
{
    clv_status status = CLV_OK;

    for (int rule = 0; rule < CLV_RULE_COUNT; rule++) {
        for (size_t place = 0; place <= CLV_WIDTH_COUNT; place++) {
            const struct clv_bucket *bucket = &from->buckets[rule][place];
            struct clv_bucket *into = &tally->buckets[rule][place];

            into->count += bucket->count;
            into->waived += bucket->waived;
            into->varying += bucket->varying;
            for (size_t i = 0; i < CLV_LOWER_LEVELS; i++)
                into->at_level[i] += bucket->at_level[i];
            for (size_t i = 0; status == CLV_OK && i < bucket->kept_count; i++)
                status = clv_tally_keep(tally, (clv_rule)rule, &bucket->kept[i]);
        }
    }
    tally->count += from->count;
    clv_tally_clear(from);
    return status;
}
