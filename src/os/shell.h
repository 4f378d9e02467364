/* The shells into which a user pastes a command. */
#ifndef CLV_OS_SHELL_H
#define CLV_OS_SHELL_H

#ifdef _WIN32
#define CLV_HAS_POSIX_SHELL false
#else
#define CLV_HAS_POSIX_SHELL true
#endif

/* cmd, batch files and PowerShell share no spelling for % or $, among others. So on Windows the
 * program reads {U+0024} in an argument as that character, and {U+0000} as nothing. */
#define CLV_ESCAPE "{U+"

#endif
