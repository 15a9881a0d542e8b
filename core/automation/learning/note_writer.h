#pragma once

#include "automation/learning/session_notes.h"
#include "layers/fabric/records/entry_writer.h"
#include "runtime/fair_mutex.h"

namespace mos {

// Keeps the entries that were taken from sessions in line with them. What a person has edited or deleted stays so.
class NoteWriter
{
public:
    NoteWriter(Store &store, FabricScanner &scanner, EntryWriter &writer, const Settings &settings)
        : m_store(store), m_scanner(scanner), m_writer(writer), m_settings(settings)
    {}

    void start() { m_task.start(); }
    void stop() { m_task.stop(); }
    void wake() { m_task.wake(); }
    void poll() { m_task.poll(); }

    // Not while it waits to try again.
    [[nodiscard]] bool isDue(Database &db) const;
    [[nodiscard]] QString error() const;

    // For forgetting: no note is written while this is held.
    [[nodiscard]] std::unique_lock<FairMutex> pause() { return std::unique_lock(m_writing); }

private:
    struct Written
    {
        Ownership ownership;
        std::optional<FabricEntry> entry; // unless its file is gone
        bool quotesUndoneTurn = false;
    };

    Result<bool> step(const CancellationToken &cancellation);
    Result<> write(const DueEntries &due);
    Result<> create(const Session &session, const DueEntries &due, const SessionNote &note);
    Result<> update(const Written &written, const SessionNote &note);
    Result<> withdraw(const Written &written);

    Store &m_store;
    FabricScanner &m_scanner;
    EntryWriter &m_writer;
    const Settings &m_settings;
    FairMutex m_writing;
    mutable std::mutex m_mutex;
    QString m_error;
    BackgroundTask m_task{[this](const CancellationToken &cancellation) { return step(cancellation); }};
};

// Whether it is a note on a session that no person has reworded.
bool isUntouchedNote(const FabricEntry &entry, const Ownership &ownership);

} // namespace mos
