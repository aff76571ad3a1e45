"""Geometry from operations that IEEE 754 defines exactly, so that a world goes the same way on any platform.

The C libraries' sin, cos, tan and hypot differ in their last bit, and a fight magnifies that.
"""

from libc.math cimport M_PI, fmod, sqrt

cdef struct Vector:
    double x, y


cdef inline double length(double x, double y) noexcept nogil:
    return sqrt(x * x + y * y)


cdef inline double clamp(double value, double low, double high) noexcept nogil:
    """Brings even NaN into the range: as an index it would be 0 on Arm, but far out of bounds on x86-64."""
    return min(value if value > low else low, high)


cdef inline double wrap_angle(double angle) noexcept nogil:
    """The same heading in [0, 2 pi)."""
    if 0 <= angle < 2 * M_PI:
        return angle
    angle = fmod(angle, 2 * M_PI)
    if angle < 0:
        angle += 2 * M_PI
    return angle if angle < 2 * M_PI else 0


cdef inline Vector direction(double angle) noexcept nogil:
    """The cosine and the sine, by their series about the nearest quarter turn."""
    angle = wrap_angle(angle)
    cdef int quarter = <int>(angle * (2 / M_PI) + 0.5), power
    cdef double rest = angle - quarter * (M_PI / 2), square = rest * rest, c = 1, s = 1
    for power in range(16, 0, -2):
        c = 1 - c * (square * (1.0 / (power * (power - 1))))
        s = 1 - s * (square * (1.0 / (power * (power + 1))))
    s *= rest
    if quarter & 1:
        c, s = -s, c
    return Vector(-c, -s) if quarter & 2 else Vector(c, s)


cdef inline double tangent(double angle) noexcept nogil:
    cdef Vector way = direction(angle)
    return way.y / way.x
