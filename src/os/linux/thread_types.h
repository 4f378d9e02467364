#ifndef CLV_OS_LINUX_THREAD_TYPES_H
#define CLV_OS_LINUX_THREAD_TYPES_H

#include <fenv.h>
#include <locale.h>
#include <pthread.h>

typedef pthread_t clv_thread;
typedef pthread_mutex_t clv_mutex;
typedef pthread_cond_t clv_condition;

struct clv_thread_modes {
    fenv_t floating_point;
    locale_t locale;
};

#endif
