/* clverify devices */
#ifndef CLI_DEVICES_H
#define CLI_DEVICES_H

int devices_command(int count, char **arguments);

#endif
