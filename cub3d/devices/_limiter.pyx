"""A look-ahead limiter, which SDL's audio thread calls on the finished mix, without the GIL.

Each frame leaves AHEAD frames late. Its gain is the mean of AHEAD values, none above what the frame needs. So
the gain has glided down by the time that a peak leaves, and no sample passes CEILING.
"""

from libc.math cimport fabsf

cdef enum:
    AHEAD = 32

cdef float CEILING = 0.89  # -1 dBFS, since resampling for the device can overshoot
cdef float RECOVERY = 1.0 / 6000  # of the way back to full gain, each frame
cdef float ABSURD = 1e4


cdef struct Limiter:
    float frames[AHEAD][2]
    float needs[AHEAD]
    float gains[AHEAD]
    int newest


# There is one mixer in a process, and its thread may outlive any Python object.
cdef Limiter limiter


cdef inline float sane(float sample) noexcept nogil:
    """A file of floats may hold NaN or infinity."""
    return sample if fabsf(sample) < ABSURD else 0


cdef void limit(void *unused, unsigned char *stream, int size) noexcept nogil:
    cdef float *frame
    cdef float left, right, gain, total
    cdef int i, j, slot
    for i in range(size // <int>(2 * sizeof(float))):
        frame = <float *>stream + 2 * i
        left, right = sane(frame[0]), sane(frame[1])
        gain = limiter.gains[limiter.newest]
        gain += (1 - gain) * RECOVERY
        limiter.newest = slot = (limiter.newest + 1) % AHEAD
        limiter.frames[slot][0], limiter.frames[slot][1] = left, right
        limiter.needs[slot] = CEILING / max(fabsf(left), fabsf(right), CEILING)
        for j in range(AHEAD):
            gain = min(gain, limiter.needs[j])
        limiter.gains[slot] = gain
        total = 0
        for j in range(AHEAD):
            total += limiter.gains[j]
        slot = (slot + 1) % AHEAD
        frame[0] = limiter.frames[slot][0] * total / AHEAD
        frame[1] = limiter.frames[slot][1] * total / AHEAD


def fresh_limiter():
    """The address of a callback for Mix_SetPostMix, on stereo float32, with nothing left of earlier sound."""
    for slot in range(AHEAD):
        limiter.frames[slot][0] = limiter.frames[slot][1] = 0
        limiter.needs[slot] = limiter.gains[slot] = 1
    return <size_t>&limit
