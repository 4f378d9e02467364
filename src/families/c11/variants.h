/* The ways to call one C11 atomic function: its orders, its scopes, and the other shapes. */
#ifndef CLV_FAMILIES_C11_VARIANTS_H
#define CLV_FAMILIES_C11_VARIANTS_H

#include "families/c11/claims.h"
#include "families/c11/operations.h"

struct clv_c11_case {
    struct clv_atomic_test atomic_test;
    uint32_t operation;
    const struct clv_c11_function *function;
    const struct clv_c11_type_row *type;
    bool
        has_one_space; /* the device claims it for one address space, so not for generic pointers */
};

/* Bits of a shape's form. Its orders and scope lie above them. */
enum {
    CLV_FORM_NO_SCOPE = CLV_FORM_FAMILYS_FIRST,      /* the call leaves out its scope, */
    CLV_FORM_NO_ORDER = CLV_FORM_FAMILYS_FIRST << 1, /* and its orders too */
    CLV_FORM_GENERIC = CLV_FORM_FAMILYS_FIRST << 2,  /* its pointer is generic */
    CLV_FORM_GLOBAL_EXPECTED = CLV_FORM_FAMILYS_FIRST << 3,
    CLV_FORM_RETRIES = CLV_FORM_FAMILYS_FIRST << 4 /* it adds through a loop of compare-exchanges */
};

struct clv_ordering {
    enum clv_order order;
    enum clv_order failure; /* of a compare-exchange */
    enum clv_scope scope;
};

struct clv_ordering clv_ordering_of(const struct clv_shape *shape);

/* Adds a shape for each that the device claims. */
void clv_add_c11_variants(struct clv_c11_case *subject);

#endif
