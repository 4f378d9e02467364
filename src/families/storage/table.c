/* The names and order of the loads and stores: those with named address spaces, then the generic
 * ones; in each the loads, then the stores by function, rounding and type. */
#include "families/storage/storage.h"

#include "base/match.h"
#include "families/storage/kernel.h"

enum {
    LOADS = 2,
    ROUNDINGS = CLV_RTZ + 1,
    TYPES = 2,
    ROWS_PER_STORE = ROUNDINGS * TYPES,
    NAMED_ROWS = LOADS + 2 * ROWS_PER_STORE
};

static const char exact_loads[] =
    "a load of half is exact and gives float; it has no rounding and no other type";

static size_t count_cases(const struct clv_family *family)
{
    (void)family;
    return 2 * (size_t)NAMED_ROWS;
}

static clv_storage storage_at(size_t row)
{
    uint32_t place = (uint32_t)row % NAMED_ROWS;
    clv_storage storage = { .function = CLV_VLOAD_HALF + place,
                            .type = CLV_FLOAT,
                            .generic = row >= NAMED_ROWS };

    if (place >= LOADS) {
        place -= LOADS;
        storage.function = CLV_VSTORE_HALF + place / ROWS_PER_STORE;
        storage.rounding = place / TYPES % ROUNDINGS;
        storage.type = CLV_FLOAT + place % TYPES;
    }
    return storage;
}

static clv_status check_storage(const clv_storage *storage)
{
    if (storage->function < CLV_VLOAD_HALF || storage->function > CLV_VSTOREA_HALF)
        return clv_fail(CLV_EINVAL,
                        "the storage's function is %u; set it to a clv_storage_function, such as "
                        "CLV_VSTORE_HALF",
                        storage->function);
    if (storage->type != CLV_FLOAT && storage->type != CLV_DOUBLE)
        return clv_fail(CLV_EINVAL, "the storage's type is %u; set it to CLV_FLOAT or CLV_DOUBLE",
                        storage->type);
    if (storage->rounding >= ROUNDINGS)
        return clv_fail(CLV_EINVAL,
                        "the storage's rounding is %u; set it to a clv_rounding, such as CLV_RTE",
                        storage->rounding);
    if (!clv_is_store(storage) && (storage->rounding || storage->type != CLV_FLOAT))
        return clv_fail(CLV_EINVAL, "%s", exact_loads);
    return CLV_OK;
}

clv_status clv_find_storage(const clv_storage *storage, struct clv_case_id *id)
{
    CLV_TRY(check_storage(storage));
    id->family = &clv_storage_family;
    id->row = storage->generic ? NAMED_ROWS : 0;
    if (clv_is_store(storage))
        id->row += LOADS + (storage->function - CLV_VSTORE_HALF) * ROWS_PER_STORE +
                   storage->rounding * TYPES + storage->type - CLV_FLOAT;
    else
        id->row += storage->function - CLV_VLOAD_HALF;
    return CLV_OK;
}

static void name_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    clv_storage storage = storage_at(row);

    (void)family;
    clv_write_storage_function(&storage, 1, name);
    if (clv_is_store(&storage))
        clv_text_add(name, "_%s", clv_type_info(storage.type)->name);
    if (storage.generic)
        clv_text_add(name, "_generic");
}

static void describe(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    (void)family;
    clv_describe_storage((struct clv_storage_case *)subject, storage_at(row));
}

static const char *explain_absence(const char *name)
{
    if (clv_glob("vload*_half_rt*", name) || clv_glob("vload*_half_double*", name))
        return exact_loads;
    return NULL;
}

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    clv_storage storage = storage_at(row);

    (void)family;
    clv_set_sweep_info(info, 45);
    if (!clv_is_store(&storage))
        clv_set_costs(info, 300, 400, 1000, 1000);
    info->types = 1U << storage.type;
}

const struct clv_family clv_storage_family = {
    .name = "storage",
    .case_size = sizeof(struct clv_storage_case),
    .count = count_cases,
    .name_case = name_case,
    .describe = describe,
    .get_info = get_info,
    .explain_absence = explain_absence,
};
