#pragma once

#include "layers/fabric/records/entry.h"
#include "search/passage_table.h"
#include "store/tombstones.h"

#include <map>

namespace mos {

// The columns that readEntry() expects, ready for a WHERE clause on `e`. The second leaves the body out.
extern const std::string selectEntries;
extern const std::string selectEntryHeads;
FabricEntry readEntry(const Rows &row);

std::optional<FabricEntry> findEntry(Database &db, qint64 id);
std::optional<FabricEntry> findEntryHead(Database &db, qint64 id);
std::optional<FabricEntry> findEntry(Database &db, const EntryFile &file);
// By agent:id or by the id alone. A file that was copied has twins.
std::vector<FabricEntry> entriesNamed(Database &db, const std::vector<qint64> &scopeIds, const QString &name);
std::map<EntryFile, qint64> entryStamps(Database &db);
qint64 countEntries(Database &db);

// In place of the row with the entry's id, if it has one. Its passages change only if their text does.
qint64 storeEntry(Database &db, PassageBatch &passages, const FabricEntry &entry, qint64 stamp, AnalyzedText text);
void removeEntry(Database &db, PassageBatch &passages, qint64 id);

void noteEntryUse(Database &db, qint64 id, double time);
// 0 for never.
double lastEntryUse(Database &db, qint64 id);
// An archived entry is searched but not injected, until it is rewritten. Its file stays as it is.
bool isArchived(Database &db, qint64 entryId);
// False if there is no such entry.
bool setArchived(Database &db, PassageBatch &passages, qint64 entryId, bool archived, double now);

// That we wrote an entry, and so may destroy it.
struct Ownership
{
    // The file that a copy was made from has the same ref, and is not ours.
    [[nodiscard]] bool covers(const QString &inFolder) const { return copy.isEmpty() || folder == inFolder; }

    QString ref{};
    qint64 entryId = 0;
    double time = 0;
    qint64 sessionId = 0; // that it was extracted from
    qint64 topicId = 0;
    qint64 digest = 0;
    qint64 scopeId = 0; // these two of an agent that wrote it with a tool
    QString session{};
    QString folder{};
    QString copy{}; // its name there, if it was imported
};

std::optional<Ownership> ownershipOf(Database &db, const QString &ref);
std::vector<Ownership> extractedFrom(Database &db, qint64 sessionId);
std::vector<Ownership> writtenIn(Database &db, const std::vector<qint64> &scopeIds, const QString &session);
// The links that we add for Obsidian do not change it.
qint64 digestOfCopy(const FabricEntry &entry);
void saveOwnership(Database &db, const Ownership &ownership);
// With its sources.
void dropOwnership(Database &db, const QString &ref);
// Those of earlier versions stay, for forgetting.
void setQuotedMessages(Database &db, const QString &ref, const std::vector<qint64> &messageIds);
std::vector<qint64> quotedMessageIds(Database &db, const QString &ref);
QStringList refsDrawnFrom(Database &db, qint64 messageId);

// A whole entry is forgotten by its name; a file that is not ours to destroy, for as long as it reads the same.
QStringList tombstoneOfEntry(const QString &ref);
QStringList tombstoneOfText(const FabricEntry &entry);
// `modified` is the file's time, which is finer than the entry's.
bool wasForgotten(Tombstones &tombstones, const FabricEntry &entry, double modified);

} // namespace mos
