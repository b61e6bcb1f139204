//: These two lines are where the compiler spends its time. They ask for 48 kernels: our three, at
//: eight degrees and in two dimensions.
#include "helmholtz_kernels.h"

namespace course {

template class HelmholtzOperator<2>;
template class HelmholtzOperator<3>;

} // namespace course
