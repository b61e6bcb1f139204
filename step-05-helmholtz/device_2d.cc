//> The line for 2D
#include "helmholtz_kernels.h"

template class course::HelmholtzOperator<2>;
