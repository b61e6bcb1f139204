//> The line for 2D
#include "helmholtz_kernels.h"

template course::Factory<2> course::helmholtz<2>(const HostFunction &);
