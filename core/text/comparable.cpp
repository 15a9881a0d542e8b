#include "text/comparable.h"

#include "text/analyzer.h"
#include "text/unicode.h"

namespace mos {

QString comparableText(const QString &text)
{
    return fold(text).simplified();
}

bool standsAlone(QStringView text, qsizetype at, qsizetype length)
{
    const auto continuesWord = [&](qsizetype place) {
        return place >= 0 && place < text.size() && text[place].isLetterOrNumber() &&
               !isUnspacedScript(text[place].unicode());
    };
    return !continuesWord(at - 1) && !continuesWord(at + length);
}

} // namespace mos
