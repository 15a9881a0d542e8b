#pragma once

#include "base/names.h"
#include "search/passage.h"

namespace mos {

// Something that a run of upkeep does, or would do.
struct Finding
{
    enum class Action {
        Archive,
        Report,     // it has faded, but is trusted too much to archive
        Merge,      // into the other
        Ask,        // whether it contradicts the other
        Contradict, // it does
        Cool,       // an entry moves to cold/
    };

    Action action = Action::Archive;
    Source source = noSource;
    qint64 id = 0;
    QString text;
    double score = 0; // what is left of it after decay, or how near the other is
    qint64 otherId = 0;
    QString otherText{};
};

inline const Names<Finding::Action> findingActionNames = {"archive", "report", "merge", "ask", "contradict", "cool"};

struct UpkeepReport
{
    qint64 examined = 0;
    qint64 compared = 0; // pairs
    std::vector<Finding> findings{};
    qint64 changeId = 0; // that undoes the run; 0 if it changed nothing
};

} // namespace mos
