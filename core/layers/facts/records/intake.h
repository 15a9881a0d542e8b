#pragma once

#include "base/scope.h"
#include "layers/facts/records/fact_editor.h"

namespace mos {

// A fact on its way in.
struct FactDraft
{
    Scope scope;
    Fact fact;
    std::optional<FactSource> source{};
    bool marksChange = false;    // the words around it do
    bool onlyIfCorrects = false; // not worth keeping unless it replaces something
    qint64 replacesId = 0;       // as a model believes
    bool mayCorrect = true;      // not if it may be someone else's words
    bool retracts = false;       // it disowns what it names
};

struct Intake
{
    qint64 factId = 0; // 0 if nothing was kept
    bool isNew = false;
};

// Stores a fact unless it is known already, and settles its conflicts: a correction supersedes, a doubtful clash goes
// to review, and the agent's word never displaces the user's.
Intake takeIn(FactEditor &editor, FactDraft draft);

// What a forgotten fact leaves behind, so that an import does not bring it back.
QStringList tombstoneOf(Database &db, qint64 scopeId, const QString &content);

} // namespace mos
