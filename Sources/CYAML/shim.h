// The memory that libyaml 0.1 and 0.2 share with their callers, as far as Relata reads it.
// The library is loaded at run time, so building takes neither its header nor its binary.

#include <dlfcn.h>
#include <stddef.h>

typedef struct {
    size_t offset, line, column;
} YAMLMark;

enum {
    YAMLStreamEnd = 2,
    YAMLDocumentStart = 3,
    YAMLAlias = 5,
    YAMLScalar = 6,
    YAMLSequenceStart = 7,
    YAMLSequenceEnd = 8,
    YAMLMappingStart = 9,
    YAMLMappingEnd = 10,
};

enum { YAMLPlainStyle = 1, YAMLEncodingUTF8 = 1 };

/// Laid out for a scalar, the largest kind. An alias has the anchor alone, and a collection the tag too.
typedef struct {
    int kind;
    const unsigned char *anchor, *tag, *text;
    size_t length;
    int implicit[2];
    int style;
    YAMLMark start, end;
} YAMLEvent;

typedef struct {
    int error;
    const char *problem;
    size_t problemOffset;
    int problemValue;
    YAMLMark problemMark;
    const char *context;
    YAMLMark contextMark;
    /// The library's own state, which takes under 400 bytes.
    void *state[256];
} YAMLParserState;
