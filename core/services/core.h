#pragma once

#include "curation/curator.h"
#include "fabric/telemetry.h"
#include "facts/fact_editor.h"
#include "hermes/hermes_config.h"
#include "hermes/plugin_install.h"
#include "learning/learner.h"
#include "services/core_events.h"
#include "upkeep/forgetting.h"
#include "upkeep/recut.h"
#include "upkeep/remask.h"
#include "upkeep/schedule.h"
#include "upkeep/upkeep.h"
#include "wiki/vault_scanner.h"

namespace mos {

struct CoreOptions
{
    PluginSetup plugin; // holds the home
    Clock clock = systemTime;
    bool loadIndex = true; // a host that only imports has no use for the indexes in memory
    bool lasting = true;   // a host that lives for one command downloads no model, and asks none
};

// The parts that the services share, in the order in which they depend on each other.
struct Core
{
    Core(CoreOptions chosen, std::unique_ptr<Store> opened)
        : options(std::move(chosen)), settings(options.plugin.home), ownedStore(std::move(opened)), store(*ownedStore),
          jobs(store, options.clock), index(store, jobs),
          embedding(store, index, settings, [this] { emit events.healthChanged(); }),
          traces(store, settings, options.clock, [this] { emit events.tracesWritten(); }),
          recaller(store, indexes(), settings, traces, options.clock),
          workspace(options.plugin.home,
                    [this](const QString &profile) {
                        return store.read(
                            [&](Database &db) { return workspaceOfProfile(db, options.plugin.home, profile); });
                    }),
          creative(store, workspace),
          scanner(store, index, settings, options.plugin.home, [this] { emit events.fabricChanged(); }),
          entries(store, scanner, options.clock), telemetry(store), notes(store, scanner, entries, settings),
          wiki(
              store, index, settings, options.plugin.home,
              [this] { return scanner.folders().all() << options.plugin.home.path(); },
              [this] { emit events.wikiChanged(); }),
          curator(store, embedding, wiki, settings, options.plugin.home, options.clock,
                  [this] { emit events.curationChanged(); }),
          learner(store, jobs, indexes(), creative, settings, options.clock,
                  [this] {
                      notes.wake();
                      emit events.factsChanged();
                      emit events.healthChanged();
                  }),
          forgetter(store, jobs, index, recaller, traces, creative,
                    {index, scanner, entries, notes, options.plugin.home, options.clock}, wiki, curator, options.clock),
          upkeep(store, jobs, index, entries, traces, settings, options.clock,
                 [this] {
                     emit events.factsChanged();
                     emit events.healthChanged();
                 }),
          recut(store, jobs, index),
          remask({store, jobs, index, traces, creative, scanner, entries, wiki, curator}, options.clock),
          schedule(store, jobs, options.clock, recurringJobs())
    {}

    [[nodiscard]] double now() const { return options.clock(); }

    [[nodiscard]] Indexes indexes() { return {index, embedding}; }

    [[nodiscard]] CancellationToken cancellation() const
    {
        return {.shouldStop = [this] { return stopping.load(); }};
    }

    // So that a file that has just been saved is seen. A long scan is not waited for.
    void awaitFabric() { scanner.follower().waitUntilCurrent(QDeadlineTimer(3000)); }
    void awaitWiki() { wiki.follower().waitUntilCurrent(QDeadlineTimer(3000)); }

    template <typename Work>
    CallResult<Work, Database &> readFabric(const Work &work)
    {
        awaitFabric();
        return store.read(work);
    }

    // As Store::read, with the counts of every injection so far.
    template <typename Work>
    CallResult<Work, Database &> readFacts(const Work &work)
    {
        std::ignore = traces.flushIfBehind(); // on a full disk, old counts are better than no answer
        return store.read(work);
    }

    template <typename Work>
    CallResult<Work, FactEditor &> editFacts(Priority priority, Journal *journal, const Work &work)
    {
        auto done = index.write(priority, [&](Database &db, PassageBatch &passages) {
            FactEditor editor(db, passages, now());
            editor.setJournal(journal);
            return work(editor);
        });
        emit events.factsChanged();
        return done;
    }

    // An edit by the owner, whose id in the history is returned.
    Result<qint64> asOneChange(ChangeKind kind, const std::function<Result<>(FactEditor &)> &work)
    {
        Journal journal(kind, Actor::Owner);
        const auto done = editFacts(Priority::Hook, &journal, work);
        return done ? Result(journal.changeId()) : done.error();
    }

    CoreOptions options;
    std::atomic<bool> stopping = false;
    CoreEvents events;
    Settings settings;
    std::unique_ptr<Store> ownedStore;
    Store &store;
    JobQueue jobs;
    PassageIndex index;
    EmbeddingIndex embedding;
    TraceLog traces;
    Recaller recaller;
    Workspace workspace;
    CreativeKeeper creative;
    FabricScanner scanner;
    EntryWriter entries;
    EntryTelemetry telemetry;
    NoteWriter notes;
    VaultScanner wiki;
    Curator curator;
    Learner learner;
    Forgetter forgetter;
    Upkeep upkeep;
    Recut recut;
    Remask remask;
    Schedule schedule;

private:
    std::vector<Schedule::Entry> recurringJobs();
};

} // namespace mos
