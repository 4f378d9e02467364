/* clverify report */
#ifndef CLI_REPORT_COMMAND_H
#define CLI_REPORT_COMMAND_H

int report_command(int count, char **arguments);

#endif
