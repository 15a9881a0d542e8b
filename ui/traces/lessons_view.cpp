#include "ui/traces/lessons_view.h"

#include "api/services/steering_service.h"
#include "ui/common/wording.h"
#include "ui/traces/lesson_changes.h"

namespace mos {

LessonsView::LessonsView(Backend &backend)
    : ActionList(tr("Lessons"),
                 tr("What you have taught from traces. Each holds for the profile and person of its prompt."),
                 tr("Select an item of a trace, and say whether it belonged there.")),
      m_backend(backend)
{
    addRowButton(tr("Try Again"), [this](size_t row) {
        Trace trace = m_lessons[row].asTrace();
        trace.prompt = m_lessons[row].prompt;
        trace.afterMessageId = std::numeric_limits<qint64>::max();
        emit retryWanted(trace);
    });
    addRowButton(tr("Show Source"), [this](size_t row) {
        emit navigate(Location::ofRecord(m_lessons[row].item.source, m_lessons[row].item.recordId));
    });
    addRowButton(tr("Take Back"), [this](size_t row) { emit change(takingBack(m_lessons[row])); });
}

void LessonsView::load()
{
    m_backend.runInOrder(
        this, [](Services &services) { return services.steering().lessons().valueOr({}); },
        m_latest.wrap([this](const std::vector<Lesson> &lessons) {
            m_lessons = lessons;
            std::vector<Row> rows;
            for (const Lesson &lesson : lessons) {
                const QString reach = lesson.isForSimilarPrompts()
                                          ? tr("For prompts like “%1”").arg(lesson.prompt.left(300).simplified())
                                          : tr("For every prompt");
                rows.push_back({QString::number(lesson.id), lesson.item.text, describe(lesson.kind),
                                lesson.includes() ? theme::Tone::Good : theme::Tone::Warning, reach,
                                wording::joined({lesson.deniesItem() ? QString() : lesson.project,
                                                 wording::scope(lesson.scope), wording::moment(lesson.time)})});
            }
            setRows(rows);
            emit counted(static_cast<int>(rows.size()));
        }));
}

} // namespace mos
