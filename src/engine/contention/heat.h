/* Making one launch of a contest. */
#ifndef CLV_ENGINE_CONTENTION_HEAT_H
#define CLV_ENGINE_CONTENTION_HEAT_H

#include "engine/contention/draw.h"
#include "engine/contention/exchange.h"

/* In the order of the kernel's parameters. */
enum { CLV_HEAT_CELLS, CLV_HEAT_OPERANDS, CLV_HEAT_OLDS, CLV_HEAT_MEETING, CLV_HEAT_BUFFERS };

/* Beside its outputs, a call takes two operands and at most one location. */
enum { CLV_INPUTS_A_CALL = 3 };

/* Leaves the outputs in the images of `exchange`, whose engine and station must be set. `patience`
 * bounds a pair's waiting, and is 0 for the other formations. */
clv_status clv_run_heat(const struct clv_heat *heat, uint32_t patience,
                        struct clv_exchange *exchange);

/* Runs a pair that can never meet, to learn whether the driver lets it spend all that patience. */
clv_status clv_try_patience(const struct clv_heat *heat, uint32_t patience,
                            struct clv_exchange *exchange, bool *gave_up);

#endif
