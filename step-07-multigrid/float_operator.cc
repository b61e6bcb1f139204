//: The levels' kernels are step 5's. To have them in single precision as well, we only need to ask.
#include "step-05-helmholtz/helmholtz_kernels.h"

namespace course {

template Factory<2, float> helmholtz<2, float>(const HostFunction &);
template Factory<3, float> helmholtz<3, float>(const HostFunction &);

} // namespace course
