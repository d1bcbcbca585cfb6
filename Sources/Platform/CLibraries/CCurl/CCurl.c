#include "CCurl.h"

#include <dlfcn.h>

// An older libcurl ignores CURLOPT_PROTOCOLS_STR, and would follow a redirect to any protocol that it supports.
#define MIN_CURL_VERSION CURL_VERSION_BITS(7, 85, 0)
#if LIBCURL_VERSION_NUM < MIN_CURL_VERSION
#error "ghcache needs libcurl 7.85 or later"
#endif

static LazyCurl functions;
static CURLcode (*set_option)(CURL *, CURLoption, ...);
static CURLcode (*get_info)(CURL *, CURLINFO, ...);

const LazyCurl *lazy_curl_load(void) {
    void *library = dlopen("libcurl.so.4", RTLD_LAZY);
    if (!library) return NULL;
    curl_version_info_data *(*version_info)(CURLversion) = dlsym(library, "curl_version_info");
    if (!version_info || version_info(CURLVERSION_FIRST)->version_num < MIN_CURL_VERSION) return NULL;
#define LOAD(name) if (!(functions.name = dlsym(library, "curl_" #name))) return NULL;
    LOAD(global_init) LOAD(easy_init) LOAD(easy_cleanup) LOAD(easy_strerror) LOAD(slist_append) LOAD(slist_free_all)
    LOAD(multi_init) LOAD(multi_cleanup) LOAD(multi_add_handle) LOAD(multi_remove_handle) LOAD(multi_perform)
    LOAD(multi_poll) LOAD(multi_wakeup) LOAD(multi_info_read)
    set_option = dlsym(library, "curl_easy_setopt");
    get_info = dlsym(library, "curl_easy_getinfo");
    return set_option && get_info && functions.global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK ? &functions : NULL;
}

void lazy_curl_set_long(CURL *easy, CURLoption option, long value) { set_option(easy, option, value); }
void lazy_curl_set_string(CURL *easy, CURLoption option, const char *value) { set_option(easy, option, value); }
void lazy_curl_set_pointer(CURL *easy, CURLoption option, void *value) { set_option(easy, option, value); }
void lazy_curl_set_callback(CURL *easy, CURLoption option, LazyCurlCallback value) { set_option(easy, option, value); }

long lazy_curl_get_long(CURL *easy, CURLINFO info) {
    long value = 0;
    get_info(easy, info, &value);
    return value;
}
