#include "text/skeleton.h"

#include <QRegularExpression>

namespace mos {

QString skeletonOf(const QString &text)
{
    static const QRegularExpression maskable(
        R"(-----(?:BEGIN|END)[A-Z ]{0,30}PRIVATE KEY-----|\[REDACTED PRIVATE KEY\]|«redacted[^»]{0,40}»|)"
        R"re((?<![!-~])(?!\[secret\])[("'\[]?(?:[A-Za-z']{1,19}|\d{1,6})[)"'\].,;:!?]{0,2}(?![!-~])(*SKIP)(*F)|[!-~]++)re");
    return QString(text).remove(maskable).simplified();
}

bool looksMaskedByHermes(const QString &text)
{
    static const QRegularExpression mark(R"(\*\*\*|[!-~]{4}\.\.\.[\w=+/-]{4}|«redacted|\[REDACTED PRIVATE KEY\])");
    return text.contains(mark);
}

} // namespace mos
