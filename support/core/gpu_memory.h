/// @file
/// Asks a GPU for room, in the one way that all back ends share. For both sides.
#pragma once

#include <functional>

namespace course {

/// Holds some bytes on the GPU while it calls its second argument, which learns whether there was
/// room for them. Returns that function's answer.
using GpuProbe = std::function<bool(double bytes, const std::function<bool(bool)> &agree)>;

/// The probe for this back end, or an empty one if kernels use the host's memory.
GpuProbe gpu_probe();

} // namespace course
