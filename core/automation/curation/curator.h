#pragma once

#include "automation/curation/forgotten_copies.h"
#include "automation/curation/vault_writer.h"
#include "runtime/background_task.h"
#include "search/embedding_index.h"

#include <QDeadlineTimer>

namespace mos {

// Decides when the vault is curated, and runs that on a thread of its own. Thread-safe.
class Curator
{
public:
    static inline const QString job = QStringLiteral("curate");

    struct Status
    {
        bool isOn = false;
        bool isRunning = false;
        double lastRun = 0; // since this host started
        QString error{};
    };

    // `changed` is called from any thread.
    Curator(Store &store, EmbeddingIndex &embedding, VaultScanner &scanner, const Settings &settings, Home home,
            Clock clock, std::function<void()> changed);

    // A host that lives for one command curates only when it is told to.
    void start(bool lasting);
    void stop() { m_task.stop(); }
    // A page or a fact has changed. Curation follows within a minute.
    void noteChange();
    // The settings or the files in raw/ may have changed.
    void poll() { m_task.poll(); }
    Result<> runNow();

    [[nodiscard]] bool isOn() const;
    [[nodiscard]] QStringList profiles() const;
    [[nodiscard]] Status status() const;
    [[nodiscard]] VaultWriter writer() const { return {m_store, m_scanner, m_clock}; }
    // Hold this to write, or to keep curation from reading what is about to go.
    [[nodiscard]] std::unique_lock<std::mutex> pause() { return std::unique_lock(m_writing); }

    // With pause() held, once the facts, the notes and the indexed text are gone. Returns the vaults that could
    // not be written, which is then done as soon as it can.
    Result<QStringList> forget(const ForgottenForWiki &erasure);
    // Called when such a vault has been cleaned. Set it before start().
    void setLateCleaningListener(std::function<void()> listener) { m_cleanedLate = std::move(listener); }

private:
    Result<bool> step(const CancellationToken &cancellation);
    bool takeDue();
    Result<> run(const CancellationToken &given);
    Result<> retract(VaultWriter &writer);
    bool awaitVectors(const CancellationToken &cancellation);

    Store &m_store;
    EmbeddingIndex &m_embedding;
    VaultScanner &m_scanner;
    const Settings &m_settings;
    Home m_home;
    Clock m_clock;
    std::function<void()> m_changed;
    std::function<void()> m_cleanedLate = [] {};
    bool m_lasting = false;

    // Only the loop's thread touches these.
    QString m_seenVault;
    QString m_seenModel;
    QDeadlineTimer m_modelRest;
    QString m_modelError;

    std::mutex m_writing;
    mutable std::mutex m_mutex;
    QDeadlineTimer m_due{QDeadlineTimer::Forever};
    bool m_isAskedFor = false;
    Status m_status;
    BackgroundTask m_task;
};

} // namespace mos
