#pragma once

#include "automation/curation/contribution.h"
#include "base/file_status.h"
#include "layers/facts/records/fact.h"
#include "layers/wiki/records/vault.h"
#include "store/database.h"

namespace mos {

// Something for the chat model to make pages of.
struct WikiSource
{
    QString origin;
    QStringList pieces;   // masked, and without what was forgotten
    bool isCited = false; // by a page that we did not make, and so dealt with
};

// The scopes of the owner in these profiles.
std::vector<qint64> feedingScopeIds(Database &db, const QStringList &profiles);
// Any text, or the prose of an HTML file.
Result<QString> readSourceFile(const QString &path);
// A file that cannot be read counts as gone, and so keeps its pages.
std::vector<WikiSource> rawSources(Database &db, const Vault &vault);
// What the model has learned from each session, and only that: the rest of a session it may never have been shown.
std::vector<WikiSource> sessionSources(Database &db, const std::vector<qint64> &scopeIds);
// A section for each entity that enough trusted facts are about.
std::vector<Contribution> entityContributions(Database &db, const std::vector<qint64> &scopeIds);
// As a line that is built from the fact cites it: the start, and all of it.
QString citationOfFact(qint64 id);
QString citationOfFact(const Fact &fact);

} // namespace mos
