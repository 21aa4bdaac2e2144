// zlib is loaded at run time, so building takes neither its header nor its binary.

/// The memory that zlib 1.x shares with its callers.
typedef struct {
    const unsigned char *input;
    unsigned inputCount;
    unsigned long inputTotal;
    unsigned char *output;
    unsigned outputCount;
    unsigned long outputTotal;
    /// A message, the library's state, and an allocator that is left to it.
    void *pointers[5];
    int dataType;
    unsigned long reserved[2];
} RelataZStream;
