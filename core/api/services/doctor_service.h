#pragma once

#include "base/names.h"
#include "base/result.h"
#include "memory/forward.h"

#include <mutex>

namespace mos {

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
    struct Parts
    {
        const Home &home;
        const Clock &clock;
        CoreEvents &events;
        Settings &settings;
        Store &store;
        PassageIndex &index;
        Recaller &recaller;
        const AgentRegistry &agents;
    };

    DoctorService(const Parts &parts, HealthService &health, EmbeddingService &embedding, LearningService &learning)
        : m_parts(parts), m_health(health), m_embedding(embedding), m_learning(learning)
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

    Parts m_parts;
    HealthService &m_health;
    EmbeddingService &m_embedding;
    LearningService &m_learning;
    std::mutex m_examining;
};

} // namespace mos
