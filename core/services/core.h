#pragma once

#include "hermes/plugin_install.h"
#include "services/core_events.h"
#include "upkeep/forgetting.h"

namespace mos {

struct CoreOptions
{
    PluginSetup plugin; // holds the home
    Clock clock = systemTime;
    bool loadIndex = true;   // a host that only imports has no use for the indexes in memory
    bool mayDownload = true; // not a host that lives for one command
};

// The parts that the services share, in the order in which they depend on each other.
struct Core
{
    Core(CoreOptions chosen, std::unique_ptr<Store> opened)
        : options(std::move(chosen)), settings(options.plugin.home), ownedStore(std::move(opened)), store(*ownedStore),
          jobs(store, options.clock), index(store, jobs),
          meaning(store, index, settings, [this] { emit events.healthChanged(); }),
          traces(store, settings, options.clock), recaller(store, indexes(), settings, traces, options.clock),
          forgetter(store, jobs, index, recaller, traces, options.clock)
    {}

    [[nodiscard]] double now() const { return options.clock(); }

    [[nodiscard]] Indexes indexes() { return {index, meaning}; }

    CoreOptions options;
    CoreEvents events;
    Settings settings;
    std::unique_ptr<Store> ownedStore;
    Store &store;
    JobQueue jobs;
    PassageIndex index;
    MeaningIndex meaning;
    TraceLog traces;
    Recaller recaller;
    Forgetter forgetter;
};

} // namespace mos
