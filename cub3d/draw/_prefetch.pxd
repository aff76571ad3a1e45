"""Ask the processor to start reading memory that will soon be needed. Any address is safe."""

cdef extern from *:
    """
    #ifndef __GNUC__
    #define __builtin_prefetch(address)
    #endif
    """
    void prefetch "__builtin_prefetch"(const void *address) nogil
