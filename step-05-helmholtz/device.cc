//: `device.cc` has two lines, which ask for all of this in 2D and in 3D. They are where the compiler
//: spends its time.
//> The two lines
#include "helmholtz_kernels.h"

namespace course {

template class HelmholtzOperator<2>;
template class HelmholtzOperator<3>;

} // namespace course
