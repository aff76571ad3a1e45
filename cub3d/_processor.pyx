"""What the processor can run."""

cdef extern from *:
    """
    #if defined(_WIN32) && defined(_M_X64)
    #include <windows.h>
    #define HAS_AVX2() IsProcessorFeaturePresent(40)  /* PF_AVX2_INSTRUCTIONS_AVAILABLE, which old SDKs lack */
    #elif defined(__GNUC__) && defined(__x86_64__)
    #define HAS_AVX2() __builtin_cpu_supports("avx2")
    #else
    #define HAS_AVX2() 0
    #endif
    """
    bint HAS_AVX2()


def has_avx2():
    """True only if the operating system also saves the wide registers."""
    return HAS_AVX2()
