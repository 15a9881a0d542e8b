#pragma once

#include "recall/lesson.h"
#include "ui/common/page.h"

namespace mos {

Change teaching(const Trace &trace, const RecordText &item, Lesson::Kind kind);
Change takingBack(const Lesson &lesson);

} // namespace mos
