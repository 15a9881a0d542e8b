#pragma once

#include "store/database.h"
#include "text/cutting.h"

#include <QSet>

#include <set>

namespace mos {

class VaultWriter;

// What is being forgotten, as far as curation can have copied it. Forgotten texts are known by their tombstones.
struct ForgottenForWiki
{
    std::map<QString, LostWords> sessions; // that lose anything, with the words that their notes and facts lose
    std::set<qint64> factIds;
    QStringList citations; // of those facts
    QString wholePage;
    qint64 wholePageId; // its history may be under former names
    QString wholePageText;
    std::function<bool(const QString &session, double time)> wasWrittenThen;
    QSet<QString> wholeSessions{};
};

// The pages in which curation or an agent has written something that came from it.
std::set<qint64> pageIdsWithCopies(Database &db, const ForgottenForWiki &erasure);
// Takes it out of the history and the model's readings, and leaves what agents wrote then without a source, so that the
// next retraction removes it.
void eraseCopies(Database &db, const ForgottenForWiki &erasure);
// Of these sources, and of the lists that may have quoted them.
void eraseHistoryOf(Database &db, const QSet<QString> &origins);
// From marked sections that are not the ones we keep: in a copy of a page, or put back by an undo.
Result<> removeCitingLines(VaultWriter &writer, const QStringList &citations);
// So that an import does not bring these lines of a section back.
void noteRetracted(Database &db, const QString &key, const std::vector<qint64> &lineHashes, double now);
// Of a page that was last written at `time`.
QString withoutRetractedLines(Database &db, QString text, double time);

// By this, work that began before a forgetting knows that it is out of date.
qint64 countForgettings(Database &db);

} // namespace mos
