#pragma once

#include "base/clock.h"
#include "memory/forward.h"
#include "recall/lesson.h"

#include <map>

namespace mos {

class FactCurator;

// The owner's lessons about what prompts should get.
class SteeringService
{
public:
    struct Parts
    {
        const Clock &clock;
        CoreEvents &events;
        Store &store;
        const Indexes &indexes;
        Recaller &recaller;
        FactCurator &curator;
    };

    explicit SteeringService(const Parts &parts) : m_parts(parts) {}

    // Returns the lesson's id.
    Result<qint64> teach(const Trace &trace, const RecordText &item, Lesson::Kind kind);
    Result<> setUndone(qint64 id, bool undone);
    // Of every scope, newest first.
    Result<std::vector<Lesson>> lessons();
    // The latest about each of the trace's candidates, by its place among them.
    Result<std::map<size_t, Lesson>> lessonsAbout(const Trace &trace);

    // What that prompt would get now, in its scope, project and session. Nothing is stored or counted.
    Result<Trace> retry(const Trace &trace);
    // Gives a vector to the lessons that have none of the present model.
    Result<> catchUp();

private:
    Result<Lesson> draft(Database &db, const Trace &trace, const RecordText &item, Lesson::Kind kind);

    Parts m_parts;
};

} // namespace mos
