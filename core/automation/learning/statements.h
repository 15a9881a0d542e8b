#pragma once

#include "automation/learning/notes.h"
#include "automation/learning/whose_words.h"

namespace mos {

// Something in a user's message that may be worth keeping.
struct Statement
{
    enum class Worth {
        IfItCorrects, // it is no fact alone, but says that something has changed
        Suggestion,
        Fact,
    };

    QString content; // in the user's words
    QString quote;   // the sentences that hold it
    Worth worth = Worth::Fact;
    std::optional<NoteKind> note{}; // an open question is only a note, and a decision is both
    bool marksChange = false;
    bool mayBePasted = false; // so it retires nothing
    bool retracts = false;    // it disowns what it names
};

// Those that stand on their own come first.
std::vector<Statement> findStatements(const WhoseWords &message);

} // namespace mos
