#pragma once

#include "base/names.h"
#include "base/result.h"

#include <mutex>

namespace mos {

struct Core;
class HealthService;
class LearningService;
class EmbeddingService;
struct Status;

struct Checkup
{
    enum class Outcome { Passed, Warning, Failed };

    QString name; // for programs
    QString title;
    Outcome outcome = Outcome::Passed;
    QString detail{};
    QString remedy{};
};

inline const Names<Checkup::Outcome> checkupOutcomeNames = {"ok", "warning", "failed"};

// Tries each part in earnest, which reads the whole database and asks each model one small thing.
class DoctorService
{
public:
    DoctorService(Core &core, HealthService &health, EmbeddingService &embedding, LearningService &learning)
        : m_core(core), m_health(health), m_embedding(embedding), m_learning(learning)
    {}

    std::vector<Checkup> examine();
    // Removes a self-test's turn, which a crash may have left.
    Result<> cleanUp();

private:
    Checkup checkDatabase();
    Checkup checkRecall();
    Checkup checkDisk();
    Checkup checkEmbedder(const Status &status);
    Checkup checkChatModel();
    Checkup checkBackups();

    Core &m_core;
    HealthService &m_health;
    EmbeddingService &m_embedding;
    LearningService &m_learning;
    std::mutex m_examining;
};

} // namespace mos
