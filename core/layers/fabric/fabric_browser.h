#pragma once

#include "layers/fabric/records/entry_queries.h"
#include "layers/fabric/records/folders.h"
#include "memory/forward.h"

namespace mos {

struct ListedEntry
{
    FabricEntry entry; // without its body
    QString waitsFor;  // the agent that has yet to answer it

    [[nodiscard]] EntryKey key() const { return {entry.time, entry.id}; }
};

struct EntryDetail
{
    ListedEntry listed; // with its body
    QString path;
    Scope scope;
    std::vector<FabricEntry> chain;
    qint64 sourceMessageId = 0; // the first that it quotes
};

// What the owner does with entries in the window, in every scope.
class FabricBrowser
{
public:
    struct Parts
    {
        Store &store;
        FabricScanner &scanner;
        EntryWriter &entries;
    };

    explicit FabricBrowser(const Parts &parts) : m_parts(parts) {}

    Result<std::vector<ListedEntry>> page(const EntryFilter &filter, EntryKey after, int limit);
    Result<EntryFacets> facets();
    Result<EntryDetail> detail(qint64 id);

    // The file as it is, secrets and all, with LF.
    Result<QString> text(const EntryFile &file);
    // Refuses if the file is no longer `base`, or if `text` would break its frontmatter.
    Result<> save(const EntryFile &file, const QString &text, const QString &base);
    // The same for an undo, which may bring back a text that was broken.
    Result<> restore(const EntryFile &file, const QString &text, const QString &base);
    Result<> setField(const EntryFile &file, const QString &name, const QString &value);
    Result<> setTrashed(const EntryFile &file, bool trashed);

private:
    Parts m_parts;
};

} // namespace mos
