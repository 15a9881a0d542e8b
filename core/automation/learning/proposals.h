#pragma once

#include "automation/learning/whose_words.h"

namespace mos {

// A lasting choice that the assistant proposed and the user agreed to.
struct Agreement
{
    QString content;         // names the choice and what it is for
    QString proposal;        // as the reply has it
    QString assent;          // as the user's answer has it
    bool seeksOther = false; // the user had asked for something in place of what they had
};

bool mayAgree(const WhoseWords &answer);
// For an answer that may agree. `asked` is the user's message before the reply.
std::optional<Agreement> findAgreement(const WhoseWords &asked, const QString &reply, const WhoseWords &answer);

} // namespace mos
