#pragma once

#include "vectors/embedding_index.h"

namespace mos {

struct Core;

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
    explicit EmbeddingService(Core &core) : m_core(core) {}

    Result<EmbeddingStatus> status();

    // Each tries what the settings name afresh, and sends nothing of the memory.
    Result<EmbedderTrial> testEmbedder();
    Result<QdrantTrial> testQdrant();

private:
    Core &m_core;
};

} // namespace mos
