#pragma once

#include "automation/learning/note_writer.h"
#include "layers/facts/learned.h"

namespace mos {

// The entries that go with what is forgotten.
struct EntryDeletions
{
    struct PendingDeletion
    {
        FabricEntry entry;
        bool keepsFile; // it is another's, and is only no longer served
    };

    std::vector<PendingDeletion> entries;
    std::vector<FabricEntry> trimmed;   // ours, which lose only the sentences and fields that hold it
    std::vector<FabricEntry> misnamed;  // ours, of which only the files' names still hold it
    std::map<QString, Ownership> owned; // by ref, whether or not their files are to be found
    QSet<QString> sparedRefs;           // of those, the ones that a file which stays has too
    std::set<qint64> ids;               // of earlier ones too, which traces may quote
};

// Forgetting in the fabric's folders, their trash and the training exports.
class FabricForgetter
{
public:
    FabricForgetter(PassageIndex &index, FabricScanner &scanner, EntryWriter &writer, NoteWriter &notes, Home home,
                    Clock clock)
        : m_index(index), m_scanner(scanner), m_writer(writer), m_notes(notes), m_home(std::move(home)),
          m_clock(std::move(clock))
    {}

    [[nodiscard]] const Home &home() const { return m_home; }
    // Takes in what has just been saved, so that it is found.
    void catchUp();
    [[nodiscard]] std::unique_lock<FairMutex> pauseNotes() { return m_notes.pause(); }

    EntryDeletions find(Database &db, const ErasureScope &erasure, const Learned &learned) const;
    // Reads these again, so that the tombstones are applied to them.
    Result<> reread(const std::vector<EntryFile> &files);
    // A session whose note goes gets a new one, from what is left of it. A file of ours that is out of reach is
    // destroyed by the scanner when it comes back.
    Result<> erase(const EntryDeletions &pending, const ErasureScope &erasure);
    // The files that are not ours and hold some of it, and the folders in which one of ours was not to be found.
    [[nodiscard]] QStringList remainingFiles(const EntryDeletions &pending, const ErasureScope &erasure) const;

private:
    // Returns the refs of those that were destroyed.
    Result<QSet<QString>> eraseFiles(const EntryDeletions &pending, const ErasureScope &erasure);
    Result<> eraseExports(const EntryDeletions &pending, const ErasureScope &erasure);

    PassageIndex &m_index;
    FabricScanner &m_scanner;
    EntryWriter &m_writer;
    NoteWriter &m_notes;
    Home m_home;
    Clock m_clock;
};

// A model's notes that an entry of ours was made from.
std::set<qint64> noteIdsBehind(Database &db, const QString &ref);

} // namespace mos
