#include "forms.h"

namespace course {

COURSE_FORMS(template, 2)

} // namespace course
