"""Ask the processor to start reading memory that will soon be needed. Any address is safe."""

cdef extern from *:
    """
    #ifndef __GNUC__
    #define __builtin_prefetch(...)
    #endif
    #define prefetch_to_write(address) __builtin_prefetch(address, 1, 2)
    """
    void prefetch "__builtin_prefetch"(const void *address) nogil
    void prefetch_to_write(const void *address) nogil  # This leaves the nearest cache alone.
