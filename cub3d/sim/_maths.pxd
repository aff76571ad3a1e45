"""Geometry that uses only operations which IEEE 754 defines exactly, so that a game plays the same on any platform.

The sin, cos, tan and hypot of different C libraries disagree in their last bit, and a fight magnifies that.
"""

from libc.math cimport M_PI, fmod, sqrt

cdef struct Vector:
    double x, y

cdef struct Vector3:
    double x, y, z


cdef inline double length(double x, double y) noexcept nogil:
    return sqrt(x * x + y * y)


cdef inline double clamp(double value, double low, double high) noexcept nogil:
    """NaN becomes `low`. Cast to an index, it would otherwise be 0 on Arm but far out of bounds on x86-64."""
    return min(value if value > low else low, high)


cdef inline double wrap_angle(double angle) noexcept nogil:
    """Return the same heading in [0, 2 pi)."""
    if 0 <= angle < 2 * M_PI:
        return angle
    angle = fmod(angle, 2 * M_PI)
    if angle < 0:
        angle += 2 * M_PI
    return angle if angle < 2 * M_PI else 0


cdef inline Vector direction(double angle) noexcept nogil:
    """Return the unit vector (cos, sin), from their Taylor series about the nearest quarter turn."""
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
    cdef Vector unit = direction(angle)
    return unit.y / unit.x
