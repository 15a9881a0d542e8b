#pragma once

#include "recall/lesson.h"
#include "ui/common/action_list.h"
#include "ui/common/page.h"

namespace mos {

// All that the owner has taught from traces.
class LessonsView : public ActionList
{
    Q_OBJECT

public:
    explicit LessonsView(Backend &backend);

    void load();

signals:
    void change(const mos::Change &change);
    void navigate(const mos::Location &location);
    void retryWanted(const mos::Trace &trace);
    void counted(int lessons);

private:
    Backend &m_backend;
    std::vector<Lesson> m_lessons;
    LatestOnly m_latest;
};

} // namespace mos
