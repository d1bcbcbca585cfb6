// Declares glibc functions that the Swift Glibc module does not export.
#include <stddef.h>
#include <sys/socket.h>
#include <time.h>

char *strptime(const char *text, const char *format, struct tm *result);
int malloc_trim(size_t pad);
int accept4(int socket, struct sockaddr *address, socklen_t *size, int flags);
