#include "ui/traces/lesson_changes.h"

#include "api/services/steering_service.h"

namespace mos {

Change teaching(const Trace &trace, const RecordText &item, Lesson::Kind kind)
{
    const Names<Lesson::Kind> outcomes = {QObject::tr("It now stays out of prompts like this one"),
                                          QObject::tr("Marked it wrong; it is no longer injected"),
                                          QObject::tr("Marked it outdated; it is no longer injected"),
                                          QObject::tr("It now goes with prompts like this one"),
                                          trace.project.isEmpty()
                                              ? QObject::tr("It now goes into every session")
                                              : QObject::tr("It now goes into every session of this project")};
    const auto id = std::make_shared<qint64>(0);
    const auto apply = [=](Services &services) -> Result<> {
        if (*id != 0)
            return services.steering().setUndone(*id, false);
        const auto taught = services.steering().teach(trace, item, kind);
        *id = taught.valueOr(0);
        return taught ? Result<>() : taught.error();
    };
    return {outcomes[kind], apply, [id](Services &services) { return services.steering().setUndone(*id, true); }};
}

Change takingBack(const Lesson &lesson)
{
    const auto setting = [id = lesson.id](bool undone) {
        return [id, undone](Services &services) { return services.steering().setUndone(id, undone); };
    };
    return {QObject::tr("Took the lesson back"), setting(true), setting(false)};
}

} // namespace mos
