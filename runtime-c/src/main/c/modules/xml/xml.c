/* The `xml` module, on expat.
 *
 * A DOCTYPE must have no effect, but expat cannot be told to forget the entities and the attribute
 * defaults that one declares. So when a DOCTYPE ends, the document is read again with blanks in
 * place of all up to there. */
#define CODE_RT_MODULE xml
#define CODE_RT_CONTRACT "../xml/xml.def"
#include "../framework/contract.h"

#include "../support/ascii.h"
#include "../support/sequences.h"

#include <expat.h>

/* Expat recurses once for each entity that an attribute's default leads through. */
enum { MOST_DEPTH = 1000, MOST_ENTITIES = 1000 };

static const CodeRtStatic element_keys[] = {CODE_RT_WORD("tag"), CODE_RT_WORD("attrs"),
                                            CODE_RT_WORD("children")};

/* For each open element the builder holds its tag, its attributes and its children so far. */
typedef struct Reader {
    XML_Parser parser;
    CodeRtBuilder builder;
    CodeRtShape *element;
    CodeRtValue no_attributes;
    CodeRtBuffer text; /* since the last tag */
    bool keeps_space;
    const char *refusal; /* why a handler stopped the parser */
    size_t prolog_size;  /* up to the end of a DOCTYPE, once that is known */
    size_t entities, depth;
    size_t *marks; /* where each open element starts in the builder */
} Reader;

static void refuse(Reader *reader, const char *reason) {
    reader->refusal = reason;
    XML_StopParser(reader->parser, XML_FALSE);
}

static void end_text(Reader *reader) {
    CodeRtBuffer *text = &reader->text;
    if (text->size > 0 && (reader->keeps_space || code_rt_trimmed(text->data, text->size).size > 0))
        code_rt_builder_push(&reader->builder, code_rt_string(text->data, text->size));
    text->size = 0;
}

static void on_text(void *state, const char *text, int size) {
    code_rt_buffer_append(&((Reader *)state)->text, text, (size_t)size);
}

static void on_start(void *state, const char *tag, const char **attributes) {
    Reader *reader = state;
    CodeRtBuilder *builder = &reader->builder;
    if (reader->depth == MOST_DEPTH) {
        refuse(reader, "elements are nested more than 1000 deep");
        return;
    }
    end_text(reader);
    reader->marks[reader->depth++] = code_rt_builder_mark(builder);
    code_rt_push_name(builder, tag);
    if (!*attributes) {
        code_rt_builder_push(builder, code_rt_retain(reader->no_attributes));
        return;
    }
    size_t mark = code_rt_builder_mark(builder);
    for (; *attributes; attributes += 2) {
        code_rt_push_name(builder, attributes[0]);
        code_rt_builder_push(builder, code_rt_string(attributes[1], strlen(attributes[1])));
    }
    code_rt_builder_end_object(builder, mark, CODE_RT_REPEATS_KEPT);
}

static void on_end(void *state, const char *tag) {
    (void)tag;
    Reader *reader = state;
    if (reader->refusal) return; /* an empty element ends even so */
    end_text(reader);
    size_t mark = reader->marks[--reader->depth];
    code_rt_builder_end_array(&reader->builder, mark + 2);
    code_rt_builder_end_shaped(&reader->builder, mark, reader->element);
}

static void on_entity(void *state, const char *name, int is_parameter, const char *value, int size,
                      const char *base, const char *system, const char *public,
                      const char *notation) {
    (void)name, (void)is_parameter, (void)value, (void)size;
    (void)base, (void)system, (void)public, (void)notation;
    if (++((Reader *)state)->entities > MOST_ENTITIES)
        refuse(state, "the DOCTYPE declares more than 1000 entities");
}

static void on_doctype_end(void *state) {
    Reader *reader = state;
    if (reader->prolog_size > 0) {
        refuse(reader, "there is a second DOCTYPE");
        return;
    }
    reader->prolog_size = (size_t)XML_GetCurrentByteIndex(reader->parser) + 1;
    XML_StopParser(reader->parser, XML_FALSE);
}

static void start_parser(Reader *reader) {
    if (reader->parser) XML_ParserFree(reader->parser);
    reader->parser = XML_ParserCreate("UTF-8");
    if (!reader->parser) code_rt_out_of_memory();
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader->parser, on_text);
    XML_SetEntityDeclHandler(reader->parser, on_entity);
    XML_SetEndDoctypeDeclHandler(reader->parser, on_doctype_end);
}

static bool feed(Reader *reader, const char *text, size_t size, bool is_last) {
    return XML_Parse(reader->parser, text, (int)size, is_last) == XML_STATUS_OK;
}

/* A blank for each character, and the same line breaks, keep the places of errors right. */
static bool feed_blanks(Reader *reader, const char *text, size_t size) {
    CodeRtBuffer blanks = {0};
    for (const char *end = text + size; text < end;) {
        uint32_t c = code_rt_utf8_read(&text);
        code_rt_buffer_append_byte(&blanks, c == '\n' || c == '\r' ? (char)c : ' ');
    }
    bool fed = feed(reader, blanks.data, blanks.size, false);
    code_rt_buffer_discard(&blanks);
    return fed;
}

static bool read_document(Reader *reader, const char *text, size_t size) {
    start_parser(reader);
    if (feed(reader, text, size, true)) return true;
    size_t prolog = reader->prolog_size;
    if (prolog == 0) return false;
    start_parser(reader);
    return feed_blanks(reader, text, prolog) && feed(reader, text + prolog, size - prolog, true);
}

static CodeRtValue refuse_document(const Reader *reader) {
    enum XML_Error error = XML_GetErrorCode(reader->parser);
    const char *reason = reader->refusal ? reader->refusal : XML_ErrorString(error);
    if (error == XML_ERROR_UNDEFINED_ENTITY)
        reason = "the only entities are &lt; &gt; &amp; &apos; and &quot;";
    if (error == XML_ERROR_NO_ELEMENTS && reader->depth > 0)
        reason = "the text ends inside an element";
    return code_rt_fail("line %lu, column %lu: %s",
                        (unsigned long)XML_GetCurrentLineNumber(reader->parser),
                        (unsigned long)XML_GetCurrentColumnNumber(reader->parser) + 1, reason);
}

HANDLE(Parse) {
    size_t marks[MOST_DEPTH];
    Reader reader = {.element = code_rt_shape_for(CODE_RT_VALUES(element_keys), 3, CODE_RT_ABSENT),
                     .no_attributes = code_rt_box_object(code_rt_object_of_take(NULL, 0)),
                     .keeps_space = in->keep_space,
                     .marks = marks};
    code_rt_builder_start(&reader.builder);
    size_t mark = code_rt_utf8_mark(in->value.data, in->value.size);
    CodeRtValue root;
    if (read_document(&reader, in->value.data + mark, in->value.size - mark)) {
        root = code_rt_builder_finish(&reader.builder);
    } else {
        code_rt_builder_discard(&reader.builder);
        root = refuse_document(&reader);
    }
    XML_ParserFree(reader.parser);
    code_rt_buffer_discard(&reader.text);
    code_rt_release(reader.no_attributes);
    code_rt_shape_release(reader.element);
    return root;
}

DEFINE_MODULE();
