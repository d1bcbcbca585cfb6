// Loads libcurl with dlopen on first use. Linking it would add about 6 ms to the startup of every offline command.
#pragma once
#include <curl/curl.h>

typedef size_t (*LazyCurlCallback)(char *_Nullable bytes, size_t size, size_t count, void *_Nullable context);

#pragma clang assume_nonnull begin
typedef struct {
    CURLcode (*_Nonnull global_init)(long flags);
    CURL *_Nullable (*_Nonnull easy_init)(void);
    void (*_Nonnull easy_cleanup)(CURL *easy);
    const char *_Nonnull (*_Nonnull easy_strerror)(CURLcode code);
    struct curl_slist *_Nullable (*_Nonnull slist_append)(struct curl_slist *_Nullable list, const char *line);
    void (*_Nonnull slist_free_all)(struct curl_slist *_Nullable list);
    CURLM *_Nullable (*_Nonnull multi_init)(void);
    CURLMcode (*_Nonnull multi_cleanup)(CURLM *multi);
    CURLMcode (*_Nonnull multi_add_handle)(CURLM *multi, CURL *easy);
    CURLMcode (*_Nonnull multi_remove_handle)(CURLM *multi, CURL *easy);
    CURLMcode (*_Nonnull multi_perform)(CURLM *multi, int *running);
    CURLMcode (*_Nonnull multi_poll)(CURLM *multi, struct curl_waitfd *_Nullable extra, unsigned count, int milliseconds,
                            int *_Nullable ready);
    CURLMcode (*_Nonnull multi_wakeup)(CURLM *multi);
    CURLMsg *_Nullable (*_Nonnull multi_info_read)(CURLM *multi, int *remaining);
} LazyCurl;

/// Loads and initializes libcurl. Returns NULL if it is not installed or is older than 7.85. Call it only once.
const LazyCurl *_Nullable lazy_curl_load(void);

// Typed wrappers for curl_easy_setopt and curl_easy_getinfo, because Swift cannot call variadic C functions.
void lazy_curl_set_long(CURL *easy, CURLoption option, long value);
void lazy_curl_set_string(CURL *easy, CURLoption option, const char *value);
void lazy_curl_set_pointer(CURL *easy, CURLoption option, void *_Nullable value);
void lazy_curl_set_callback(CURL *easy, CURLoption option, LazyCurlCallback value);
long lazy_curl_get_long(CURL *easy, CURLINFO info);
#pragma clang assume_nonnull end
