/* What the modules call in libmicrohttpd. */
#include "imports.h"

#define CODE_RT_LIBMICROHTTPD(F)                                                                   \
    F(MHD_add_response_header)                                                                     \
    F(MHD_create_response_from_buffer)                                                             \
    F(MHD_create_response_from_buffer_with_free_callback_cls)                                      \
    F(MHD_create_response_from_fd_at_offset64)                                                     \
    F(MHD_destroy_response)                                                                        \
    F(MHD_get_connection_info)                                                                     \
    F(MHD_get_connection_values_n)                                                                 \
    F(MHD_get_daemon_info)                                                                         \
    F(MHD_get_timeout)                                                                             \
    F(MHD_get_version)                                                                             \
    F(MHD_http_unescape)                                                                           \
    F(MHD_lookup_connection_value)                                                                 \
    F(MHD_queue_response)                                                                          \
    F(MHD_quiesce_daemon)                                                                          \
    F(MHD_resume_connection)                                                                       \
    F(MHD_run)                                                                                     \
    F(MHD_set_connection_value)                                                                    \
    F(MHD_start_daemon)                                                                            \
    F(MHD_stop_daemon)                                                                             \
    F(MHD_suspend_connection)

CODE_RT_LIBMICROHTTPD(CODE_RT_IMPORT)
