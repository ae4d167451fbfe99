/* A libFuzzer target for the pure particles that read a text: each refuses it, or answers values
 * whose text is UTF-8. The first byte picks the particle. */
#include "target.h"

CodeRtParticleFunction code_rt_bytes_FromBase64, code_rt_bytes_FromHex, code_rt_uuid_Parse,
    code_rt_syntax_Highlight, code_rt_xml_Parse, code_rt_markdown_RenderMarkdown,
    code_rt_markdown_SplitByHeading, code_rt_regex_Find;

static CodeRtParticleFunction *const particles[] = {
    code_rt_bytes_FromBase64,        code_rt_bytes_FromHex, code_rt_uuid_Parse,
    code_rt_syntax_Highlight,        code_rt_xml_Parse,     code_rt_markdown_RenderMarkdown,
    code_rt_markdown_SplitByHeading, code_rt_regex_Find};

static void try_input(const char *bytes, size_t size) {
    if (size == 0) return;
    CodeRtParticleFunction *particle =
        particles[(uint8_t)bytes[0] % (sizeof particles / sizeof *particles)];
    CodeRtValue text = code_rt_string_lossy(bytes + 1, size - 1), answer[CODE_RT_MAX_FIELDS] = {0};
    CodeRtValue fields[] = {text, CODE_RT_ABSENT, CODE_RT_ABSENT};
    if (particle == code_rt_regex_Find) {
        fields[0] = code_rt_string("aab é@1", strlen("aab é@1"));
        fields[1] = text;
    }
    if (!particle(NULL, fields, answer)) is_refused(CODE_RT_FAILED);
    for (size_t i = 0; i < CODE_RT_MAX_FIELDS; i++) check_text_take(answer[i]);
    if (fields[0] != text) code_rt_release(fields[0]);
    code_rt_release(text);
}
