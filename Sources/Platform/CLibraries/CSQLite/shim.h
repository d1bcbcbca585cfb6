#include <sqlite3.h>

// Wraps sqlite3_config, because Swift cannot call variadic C functions.
static inline int ghcache_sqlite_disable_memory_statistics(void) { return sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); }
