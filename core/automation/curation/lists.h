#pragma once

#include "automation/curation/contribution.h"
#include "automation/curation/page_change.h"
#include "automation/curation/survey.h"

namespace mos {

// The lists that the curator keeps, and what it proposes for a person's page.

// A map of content for each topic, which is a tag or a folder that several pages share, and then the index.
std::vector<Contribution> mapsAndIndex(const Survey &survey);
// Of changes that come newest first.
Contribution logOf(const std::vector<PageChange> &changes);
// For a generated page. `titles` are what its sources relate it to.
Contribution relatedPages(const Survey &survey, const Survey::Article &article, const QStringList &titles);

// The pages close to it in meaning that neither links to the other yet.
QStringList missingLinks(const Survey &survey, const Survey::Article &article);
// With the fields that it lacks, as far as they can be told, and all else as it was.
QString withFrontmatterFilled(const QString &text, const Survey::Article &article);

} // namespace mos
