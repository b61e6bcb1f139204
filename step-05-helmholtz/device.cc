//: Two files of one line ask for all of this, in 3D and in 2D. They are where the compiler spends its
//: time, and it can work on both at once.
//> The line for 3D
#include "helmholtz_kernels.h"

template course::Factory<3> course::helmholtz<3>(const HostFunction &);
