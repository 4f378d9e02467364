/* clverify list */
#ifndef CLI_LIST_H
#define CLI_LIST_H

int list_command(int count, char **arguments);

#endif
