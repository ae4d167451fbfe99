/* What the modules call in cmark-gfm and its extensions. */
#include "imports.h"

#define CODE_RT_LIBCMARK_GFM(F)                                                                    \
    F(cmark_find_syntax_extension)                                                                 \
    F(cmark_gfm_core_extensions_ensure_registered)                                                 \
    F(cmark_gfm_extensions_get_table_columns)                                                      \
    F(cmark_node_first_child)                                                                      \
    F(cmark_node_get_end_line)                                                                     \
    F(cmark_node_get_heading_level)                                                                \
    F(cmark_node_get_literal)                                                                      \
    F(cmark_node_get_start_line)                                                                   \
    F(cmark_node_get_type)                                                                         \
    F(cmark_node_get_url)                                                                          \
    F(cmark_node_last_child)                                                                       \
    F(cmark_node_new_with_mem)                                                                     \
    F(cmark_node_next)                                                                             \
    F(cmark_node_parent)                                                                           \
    F(cmark_node_prepend_child)                                                                    \
    F(cmark_node_set_on_enter)                                                                     \
    F(cmark_parser_attach_syntax_extension)                                                        \
    F(cmark_parser_feed)                                                                           \
    F(cmark_parser_finish)                                                                         \
    F(cmark_parser_get_syntax_extensions)                                                          \
    F(cmark_parser_new_with_mem)                                                                   \
    F(cmark_render_html_with_mem)

CODE_RT_LIBCMARK_GFM(CODE_RT_IMPORT)
