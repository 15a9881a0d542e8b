#pragma once

#include "base/clock.h"

// The parts that services are handed, by name only, so that a change to one recompiles only the files that use it.
namespace mos {

class AgentRegistry;
class CoreEvents;
class Curator;
class Database;
class EmbeddingIndex;
class EntryTelemetry;
class EntryWriter;
class FabricScanner;
class FactStore;
class Forgetter;
class Home;
class JobQueue;
class LayerRegistry;
class Learner;
class NoteWriter;
class PassageBatch;
class PassageIndex;
class Recaller;
class Recut;
class Remask;
class Schedule;
class Settings;
class Store;
class TraceLog;
class Upkeep;
class VaultScanner;
class Workspace;
struct CancellationToken;

// What a search reads.
struct Indexes
{
    PassageIndex &keywords;
    EmbeddingIndex &embedding;
    const LayerRegistry &layers;
};

} // namespace mos
