/* The library's version, and how a call says that it could not run. */
#ifndef CLVERIFY_STATUS_H
#define CLVERIFY_STATUS_H

#include <stddef.h>
#include <stdint.h>

#define CLV_VERSION_MAJOR 1
#define CLV_VERSION_MINOR 1
#define CLV_VERSION_PATCH 0

#if defined(_WIN32) && defined(CLV_BUILDING_DLL)
#define CLV_API __declspec(dllexport)
#elif defined(_WIN32)
#define CLV_API __declspec(dllimport)
#elif defined(__GNUC__)
#define CLV_API __attribute__((visibility("default")))
#else
#define CLV_API
#endif

/* The enums that the library hands out have a base in C++. Without one, an enum holds only as many
 * bits as its constants need, and a later release's value would be undefined behaviour. */
#ifdef __cplusplus
#define CLV_BEGIN_DECLS extern "C" {
#define CLV_END_DECLS }
#define CLV_BASE_INT32 : int32_t
#define CLV_BASE_UINT32 : uint32_t
#else
#define CLV_BEGIN_DECLS
#define CLV_END_DECLS
#define CLV_BASE_INT32
#define CLV_BASE_UINT32
#endif

CLV_BEGIN_DECLS

typedef enum clv_status CLV_BASE_INT32 {
    CLV_OK = 0,
    CLV_EINVAL = -1,     /* a bad argument */
    CLV_ENOTSUP = -2,    /* beyond this release of the library, or this device */
    CLV_EOPENCL = -3,    /* an OpenCL call failed */
    CLV_ENOMEM = -4,     /* the host or the device ran out of memory or resources */
    CLV_ENODEV = -5,     /* no driver, or no such device */
    CLV_EBUSY = -6,      /* the context is in use by another thread, or by a hook's caller */
    CLV_ECANCELLED = -7, /* stopped by a hook or by clv_cancel() */
    CLV_EBUILD = -8,     /* the driver refused to build a program */
    CLV_EFILE = -9       /* a file could not be read or written, or what it holds is refused */
} clv_status;

/* Says why this thread's latest call failed, and what to do about it. Never NULL. Owned by the
 * library, and valid until the thread's next call into it. Any thread. */
CLV_API const char *clv_last_error(void);

/* "CLV_OK", "CLV_EINVAL", ..., or NULL for any other number. A static string; any thread. */
CLV_API const char *clv_status_name(int32_t status);

/* "MAJOR.MINOR.PATCH" of the library that is loaded. A static string; any thread. */
CLV_API const char *clv_version(void);

/* For a `char *` that the library has handed over. Accepts NULL. Any thread. */
CLV_API void clv_free(char *text);

CLV_END_DECLS

#endif
