#include "layers/facts/fact_store.h"

#include "layers/fabric/records/entry_table.h"

namespace mos {

Result<qint64> FactStore::asOneChange(ChangeKind kind, const std::function<Result<>(FactEditor &)> &work)
{
    Journal journal(kind, Actor::Owner);
    const auto done = edit(Priority::Hook, &journal, work);
    return done ? Result(journal.changeId()) : done.error();
}

bool setEntryArchived(FactEditor &editor, qint64 entryId, bool archived)
{
    const bool before = isArchived(editor.db(), entryId);
    if (!setArchived(editor.db(), editor.passages(), entryId, archived, editor.now()))
        return false;
    if (Journal *journal = editor.journal())
        journal->record(editor.db(), {RecordKind::Entry, entryId, {{"archived", before}}, {{"archived", archived}}},
                        editor.now());
    return true;
}

} // namespace mos
