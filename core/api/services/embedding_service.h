#pragma once

#include "memory/forward.h"
#include "search/embedding_index.h"

namespace mos {

struct EmbedderTrial
{
    QString model;
    int dimensions = 0;
    double milliseconds = 0; // for one prompt
    bool multilingual = false;
    bool discerning = false;
};

struct QdrantTrial
{
    QString version;
    double milliseconds = 0;
};

// How recall by meaning stands, and whether its servers answer.
class EmbeddingService
{
public:
    struct Parts
    {
        const CancellationToken &shutdown;
        Settings &settings;
        EmbeddingIndex &embedding;
    };

    explicit EmbeddingService(const Parts &parts) : m_parts(parts) {}

    Result<EmbeddingStatus> status();

    // Each tries what the settings name afresh, and sends nothing of the memory.
    Result<EmbedderTrial> testEmbedder();
    Result<QdrantTrial> testQdrant();

private:
    Parts m_parts;
};

} // namespace mos
