#pragma once

#include <QRegularExpression>

namespace mos {

// As one word of a POSIX shell's command.
inline QString shellWord(QString text)
{
    static const QRegularExpression plain(R"(\A[\w@%+=:,./-]+\z)");
    return text.contains(plain) ? text : '\'' + text.replace('\'', R"('\'')") + '\'';
}

} // namespace mos
