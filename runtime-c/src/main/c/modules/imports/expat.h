/* What the modules call in expat. */
#include "imports.h"

#define CODE_RT_EXPAT(F)                                                                           \
    F(XML_ErrorString)                                                                             \
    F(XML_GetCurrentByteIndex)                                                                     \
    F(XML_GetCurrentColumnNumber)                                                                  \
    F(XML_GetCurrentLineNumber)                                                                    \
    F(XML_GetErrorCode)                                                                            \
    F(XML_Parse)                                                                                   \
    F(XML_ParserCreate)                                                                            \
    F(XML_ParserFree)                                                                              \
    F(XML_SetCharacterDataHandler)                                                                 \
    F(XML_SetElementHandler)                                                                       \
    F(XML_SetEndDoctypeDeclHandler)                                                                \
    F(XML_SetEntityDeclHandler)                                                                    \
    F(XML_SetUserData)                                                                             \
    F(XML_StopParser)

CODE_RT_EXPAT(CODE_RT_IMPORT)
