#pragma once

#include "layers/facts/records/fact_editor.h"
#include "memory/core_events.h"
#include "recall/trace_log.h"
#include "search/passage_index.h"

namespace mos {

// The transactions in which services read and change facts.
class FactStore
{
public:
    FactStore(Store &store, PassageIndex &index, TraceLog &traces, CoreEvents &events, Clock clock)
        : m_store(store), m_index(index), m_traces(traces), m_events(events), m_clock(std::move(clock))
    {}

    // As Store::read, with the counts of every injection so far.
    template <typename Work>
    CallResult<Work, Database &> read(const Work &work)
    {
        std::ignore = m_traces.flushIfBehind(); // on a full disk, old counts are better than no answer
        return m_store.read(work);
    }

    template <typename Work>
    CallResult<Work, FactEditor &> edit(Priority priority, Journal *journal, const Work &work)
    {
        auto done = m_index.write(priority, [&](Database &db, PassageBatch &passages) {
            FactEditor editor(db, passages, m_clock());
            editor.setJournal(journal);
            return work(editor);
        });
        emit m_events.factsChanged();
        return done;
    }

    // An edit by the owner, whose id in the history is returned.
    Result<qint64> asOneChange(ChangeKind kind, const std::function<Result<>(FactEditor &)> &work);

private:
    Store &m_store;
    PassageIndex &m_index;
    TraceLog &m_traces;
    CoreEvents &m_events;
    Clock m_clock;
};

// As a part of the editor's change, so that it can be undone with it. False if there is no such entry.
bool setEntryArchived(FactEditor &editor, qint64 entryId, bool archived);

} // namespace mos
