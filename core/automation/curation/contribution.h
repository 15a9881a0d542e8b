#pragma once

#include "layers/wiki/records/marked_section.h"

namespace mos {

// The names of what sections come from, as pages cite them.
namespace origin {
inline const QString facts = QStringLiteral("facts");
inline const QString session = QStringLiteral("session ");
inline const QString agent = QStringLiteral("agent in ");
} // namespace origin

// What one source has to say on one page: the content of a marked section.
struct Contribution
{
    SectionKind kind = SectionKind::Source;
    QString key{};
    QString origin{};
    QString file{}; // if it has a fixed place; else the page is found or named by its title
    QString title{};
    QString type{}; // these two are for a new page
    QStringList tags{};
    QString summary{};
    QString heading{};
    QStringList lines{};
    QStringList related{}; // titles, of which those that are pages are linked
};

} // namespace mos
