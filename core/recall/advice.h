#pragma once

#include "base/names.h"
#include "memory/trace.h"
#include "recall/search.h"
#include "store/database.h"

namespace mos {

// Something on record that bears on a planned action.
struct Advice
{
    enum class Kind { Pitfall, Decision };

    Kind kind = Kind::Pitfall;
    Source source = noSource;
    qint64 recordId = 0;
    double time = 0;
    QString text;
};

inline const Names<Advice::Kind> adviceKindNames = {"pitfall", "decision"};

// Of what recall would give for the action and what a search finds for it, the decisions and the pitfalls, best first.
std::vector<Advice> adviceAmong(Database &db, const LayerRegistry &layers, const Scope &scope, const QString &action,
                                const Trace &recalled, const std::vector<SearchResult> &found);

} // namespace mos
