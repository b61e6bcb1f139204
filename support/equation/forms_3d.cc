#include "forms.h"

namespace course {

COURSE_FORMS(template, 3)

} // namespace course
