#include "layers/wiki/records/forgotten_text.h"

#include "layers/wiki/records/page.h"
#include "store/scopes.h"

namespace mos {
namespace {

QStringList tombstoneOfLine(const QString &file, const QString &line)
{
    return {"page-line", file, line.simplified()};
}

bool saysAnything(const QString &line)
{
    return std::ranges::any_of(line, [](QChar c) { return c.isLetterOrNumber(); });
}

} // namespace

ForgottenText::ForgottenText(Database &db) : m_tombstones(db), m_scopeId(findScopeId(db, sharedScope).value_or(0)) {}

bool ForgottenText::isIn(const QString &text) const
{
    return !m_tombstones.isEmpty() && m_tombstones.holdsPhrase(m_scopeId, text, 0);
}

bool ForgottenText::isPage(qint64 hash)
{
    return m_tombstones.forgottenAt(tombstoneOfPage(hash)).has_value();
}

QString ForgottenText::leftOf(const QString &file, const QString &text)
{
    QString left = text;
    if (wasForgottenWhole(m_tombstones, file)) {
        QStringList lines = text.split('\n');
        lines.removeIf([&](const QString &line) {
            return saysAnything(line) && m_tombstones.forgottenAt(tombstoneOfLine(file, line));
        });
        left = lines.join('\n');
    }
    return withoutPartsHolding(left, [this](const QString &part) { return isIn(part); });
}

void addTombstonesOfLines(Tombstones &tombstones, const QString &file, const QString &text, double now)
{
    tombstones.add(tombstoneOfLine(file, {}), now);
    for (const QString &line : text.split('\n')) {
        if (saysAnything(line))
            tombstones.add(tombstoneOfLine(file, line), now);
    }
}

bool wasForgottenWhole(Tombstones &tombstones, const QString &file)
{
    return tombstones.forgottenAt(tombstoneOfLine(file, {})).has_value();
}

QStringList tombstoneOfPage(qint64 hash)
{
    return {"page", QString::number(hash)};
}

} // namespace mos
