#include "layers/fabric/fabric_browser.h"

#include "base/text_file.h"
#include "layers/fabric/records/entry_writer.h"
#include "layers/fabric/records/hand_offs.h"
#include "layers/fabric/records/scanner.h"
#include "store/scopes.h"
#include "store/store.h"

namespace mos {

Result<std::vector<ListedEntry>> FabricBrowser::page(const EntryFilter &filter, EntryKey after, int limit)
{
    return m_parts.store.read([&](Database &db) {
        std::vector<ListedEntry> listed;
        for (const FabricEntry &entry : entriesAfter(db, filter, after, limit))
            listed.push_back({entry, awaitedAgent(db, entry.id)});
        return listed;
    });
}

Result<EntryFacets> FabricBrowser::facets()
{
    return m_parts.store.read(entryFacets);
}

Result<EntryDetail> FabricBrowser::detail(qint64 id)
{
    return m_parts.store.read([&](Database &db) -> Result<EntryDetail> {
        const auto entry = findEntry(db, id);
        if (!entry)
            return notFound(QObject::tr("That entry is no longer there."));
        const std::vector<qint64> quoted = quotedMessageIds(db, entry->ref());
        return EntryDetail{{*entry, awaitedAgent(db, id)},
                           m_parts.scanner.folders().path(entry->file),
                           scopeWithId(db, entry->scopeId),
                           chainOf(db, allScopeIds(db), *entry),
                           quoted.empty() ? 0 : quoted.front()};
    });
}

Result<QString> FabricBrowser::text(const EntryFile &file)
{
    const auto bytes = m_parts.scanner.folders().read(file);
    return bytes ? Result(TextFile(*bytes).textWithLf()) : bytes.error();
}

Result<> FabricBrowser::save(const EntryFile &file, const QString &text, const QString &base)
{
    const auto faultOf = [&](const QString &version) { return FabricEntry::parse(file, version, 0).problem; };
    return faultOf(text).isEmpty() || !faultOf(base).isEmpty() ? restore(file, text, base)
                                                               : invalidInput(faultOf(text));
}

Result<> FabricBrowser::restore(const EntryFile &file, const QString &text, const QString &base)
{
    return m_parts.entries.rewrite(file, [&](const QString &stored) -> Result<QString> {
        if (withLf(stored) != base)
            return Error{ErrorCode::Refused, QObject::tr("It has changed on disk since you began.")};

        return TextFile(stored.toUtf8()).withItsLineEnds(text);
    });
}

Result<> FabricBrowser::setField(const EntryFile &file, const QString &name, const QString &value)
{
    return m_parts.entries.setField(file, name, value);
}

Result<> FabricBrowser::setTrashed(const EntryFile &file, bool trashed)
{
    return m_parts.entries.setTrashed(file, trashed);
}

} // namespace mos
