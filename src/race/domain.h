/* What the bits in a atomic test's locations stand for: their edges, which of them a driver must
 * keep, and which count as the same. */
#ifndef CLV_RACE_DOMAIN_H
#define CLV_RACE_DOMAIN_H

#include "engine/fp_mode.h"
#include "numeric/type.h"

enum clv_domain {
    CLV_BITS,
    CLV_NUMBERS, /* of a floating type: all NaNs are one, and so are both zeros */
    CLV_TRUTHS   /* 0 is clear, and anything else is set */
};

enum { CLV_ATOMIC_TEST_EDGES = 12 };

/* The sum or difference of any two edges of CLV_NUMBERS is exact, even in half. */
uint64_t clv_domain_edge(enum clv_domain domain, const struct clv_type_info *type, uint32_t index);

/* Gives an ordinary value for one that the driver need not keep. */
uint64_t clv_domain_admit(enum clv_domain domain, const struct clv_type_info *type,
                          const struct clv_fp_mode *fp_mode, uint64_t bits);

/* One form for all the bits that count as the same. Drops those beyond the type's size. */
uint64_t clv_domain_fold(enum clv_domain domain, const struct clv_type_info *type, uint64_t bits);

/* For a reproducer: C for fold(), and for CLV_NUMBERS number() and bits() too, on the type `word`.
 */
void clv_domain_write_functions(enum clv_domain domain, const struct clv_type_info *type,
                                struct clv_text *text);

/* Between a floating type's bits and the host's double. */
double clv_number_of(const struct clv_type_info *type, uint64_t bits);
uint64_t clv_bits_in(const struct clv_type_info *type, double number);

#endif
