/* Running every shape of a contest in every formation, and seeking proof of contention. */
#ifndef CLV_ENGINE_CONTENTION_RUNNER_H
#define CLV_ENGINE_CONTENTION_RUNNER_H

#include "engine/engine.h"

clv_status clv_contest_run(struct clv_case *subject, struct clv_engine *engine);

#endif
