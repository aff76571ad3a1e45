"""A look-ahead limiter, which SDL's audio thread calls on the finished mix, without the GIL.

A limiter lowers the volume just enough that loud sound does not clip. A frame here is one left sample and one
right sample. Each frame has a maximum gain, min(1, CEILING / its peak), and waits in a ring buffer until
AHEAD - 1 more frames have come in. For each frame that comes in:

    target = min(the maximum gains of the last AHEAD frames, the previous target moved RECOVERY towards 1)
    gain = the mean of the last AHEAD targets

The oldest frame goes out with that gain. Every target in the mean was computed while that frame was in the
buffer, so no sample exceeds CEILING. The mean makes the gain fall smoothly, with no click.
"""

from libc.math cimport fabsf

cdef enum:
    AHEAD = 32

cdef float CEILING = 0.89  # -1 dBFS, since resampling for the device can overshoot
cdef float RECOVERY = 1.0 / 6000  # the share of the lost gain that comes back in each frame
cdef float MAX_SAMPLE = 1e4  # Anything larger is not sound, and is silenced.


cdef struct Limiter:
    float frames[AHEAD][2]
    float max_gains[AHEAD]
    float targets[AHEAD]
    int newest  # the index of the newest entry in the three ring buffers


# This is global because a process has one mixer, and the mixer's thread may outlive any Python object.
cdef Limiter limiter


cdef inline float finite_or_zero(float sample) noexcept nogil:
    """Silence the NaNs, infinities and huge values that a WAV of floats may hold."""
    return sample if fabsf(sample) < MAX_SAMPLE else 0


cdef void limit(void *unused, unsigned char *stream, int size) noexcept nogil:
    """Limit `size` bytes of stereo float32 in place."""
    cdef float *frame
    cdef float left, right, target, total
    cdef int i, j, slot
    for i in range(size // <int>(2 * sizeof(float))):
        frame = <float *>stream + 2 * i
        left, right = finite_or_zero(frame[0]), finite_or_zero(frame[1])
        target = limiter.targets[limiter.newest]
        target += (1 - target) * RECOVERY
        limiter.newest = slot = (limiter.newest + 1) % AHEAD
        limiter.frames[slot][0], limiter.frames[slot][1] = left, right
        limiter.max_gains[slot] = CEILING / max(fabsf(left), fabsf(right), CEILING)
        for j in range(AHEAD):
            target = min(target, limiter.max_gains[j])
        limiter.targets[slot] = target
        total = 0
        for j in range(AHEAD):
            total += limiter.targets[j]
        slot = (slot + 1) % AHEAD
        frame[0] = limiter.frames[slot][0] * total / AHEAD
        frame[1] = limiter.frames[slot][1] * total / AHEAD


def reset_limiter():
    """Forget all earlier sound, and return the address of the callback to pass to Mix_SetPostMix."""
    for slot in range(AHEAD):
        limiter.frames[slot][0] = limiter.frames[slot][1] = 0
        limiter.max_gains[slot] = limiter.targets[slot] = 1
    return <size_t>&limit
