#pragma once

#include <QSet>

#include <vector>

namespace mos {

struct RowOutline
{
    qint64 id = 0;
    qint64 identity = 0; // the same for a row and its copy; 0 for machinery
    bool summary = false;
    bool archived = false;
    double time = 0;
    bool undone = false;
};

// Later releases flag the rows that a compaction carries over as they flag an undo. Returns their ids, and takes the
// flag from them.
QSet<qint64> restoreCarriedOver(std::vector<RowOutline> &rows);

// The ids of the rows that Hermes copied rather than anyone said again. A compaction archives the conversation and
// inserts its first messages, a summary and its last messages anew; a branch or a continuation starts with rows of its
// parent. Copies get new ids and often new times, so it is mostly their place that gives them away.
QSet<qint64> findCopies(const std::vector<RowOutline> &rows, const std::vector<RowOutline> &parentRows);

} // namespace mos
