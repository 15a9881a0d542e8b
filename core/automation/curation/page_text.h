#pragma once

#include "automation/curation/contribution.h"

namespace mos {

// The text of the pages that automation makes, and the edits that it makes to any page. All texts have LF.

inline const QStringList pageTypes = {"concept", "entity", "comparison"};

QString folderForType(const QString &type);
// Whether its frontmatter says that automation made it. A person takes a page over by removing that line.
bool isGenerated(const QString &text);
// Frontmatter and title.
QString newPageText(const Contribution &contribution, const QString &today);
// Those of the contribution's section, in a page that reads `others` without it.
QStringList sectionLines(const Contribution &contribution, const QString &others);
// Before the related links.
QString withSectionAdded(const QString &text, const MarkedSection &section);
// With no lines, it goes with its marks.
QString withSectionLines(QString text, MarkedSection section, const QStringList &lines);
// A generated page's `updated` and `sources`.
QString withChangeNoted(const QString &text, const QString &origin, bool isCited, const QString &today);
// Whether it has only the frontmatter that we gave it, its title and a list of related pages.
bool isHollow(const QString &text);
// Under its heading Related, which it gets if it has none.
QString withLinksAdded(const QString &text, const QStringList &targets);

// Each link as the words that it shows.
QString withLinksAsText(QString text);

} // namespace mos
