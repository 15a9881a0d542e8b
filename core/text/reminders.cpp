#include "text/reminders.h"

#include "text/patterns.h"
#include "text/splitting.h"

namespace mos {

std::optional<QString> thingToRemember(const QString &sentence)
{
    static const QRegularExpression told = pattern(R"(^[\s*•-]*{opener}*?({remember}) ?(?!{reminiscence})(.{3,})$)");
    static const QRegularExpression politeRequest = pattern("^(?:can|could|will) you");
    const QString line = plainLine(sentence);
    const QRegularExpressionMatch match = told.match(line);
    const bool asks = endsInQuestion(line) && !match.captured(1).contains(politeRequest);
    return match.hasMatch() && !asks ? std::optional(match.captured(2)) : std::nullopt;
}

bool isErrand(const QString &sentence)
{
    static const QRegularExpression errand = pattern("^{opener}*{errand}");
    return plainLine(sentence).contains(errand);
}

} // namespace mos
