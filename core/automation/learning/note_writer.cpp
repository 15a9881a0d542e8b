#include "automation/learning/note_writer.h"

#include "base/hash.h"
#include "base/text_file.h"
#include "layers/sessions/records/session_reader.h"
#include "memory/projects.h"
#include "store/scopes.h"
#include "text/frontmatter.h"
#include "text/secrets.h"

namespace mos {

namespace {

constexpr int sessionsPerStep = 50;
constexpr int scanTimeoutMs = 2000;

// The other fields, such as the training value, are a person's to set without taking the note over.
qint64 digestOf(const QString &summary, const QString &body)
{
    return stableHash(QString(maskSecrets(summary).trimmed() + '\n' + maskSecrets(body).trimmed()));
}

qint64 digestOf(const FabricEntry &entry)
{
    return digestOf(entry.summary(), entry.prose());
}

qint64 digestOf(const SessionNote &note)
{
    return digestOf(note.fields[field::summary].toString(), note.body);
}

std::vector<qint64> sourceIds(const SessionNote &note)
{
    std::vector<qint64> ids(note.sources.size());
    std::ranges::transform(note.sources, ids.begin(), &Message::id);
    return ids;
}

Result<QString> saying(const SessionNote &note, const QString &text)
{
    const QString body = '\n' + maskSecrets(note.body) + '\n';
    Result<QString> changed =
        QString(text.first(Frontmatter(text).bodyBegin) + QString(body).replace('\n', lineEndOf(text)));
    for (const QString &name : {field::type, field::summary, field::sourceTool}) {
        if (changed)
            changed = withField(*changed, name, maskSecrets(note.fields[name].toString()));
    }
    // The low value was that of quotes, which a model's words have now replaced.
    if (changed && !note.fields.contains(field::trainingValue) &&
        Frontmatter(text).fields.value(field::sourceTool) == quotedByRules &&
        Frontmatter(text).fields.value(field::trainingValue) == "low")
        return withField(*changed, field::trainingValue, "");
    return changed;
}

} // namespace

bool NoteWriter::isDue(Database &db) const
{
    return error().isEmpty() && !dueEntries(db, 1).empty();
}

QString NoteWriter::error() const
{
    const std::scoped_lock lock(m_mutex);
    return m_error;
}

Result<bool> NoteWriter::step(const CancellationToken &cancellation)
{
    const auto sessions = m_store.read([](Database &db) { return dueEntries(db, sessionsPerStep); });
    Result<> outcome = sessions ? Result<>() : sessions.error();
    for (const DueEntries &due : sessions.valueOr({})) {
        if (cancellation.isCancelled())
            return interrupted();
        m_scanner.waitUntilCurrent(QDeadlineTimer(scanTimeoutMs)); // a note may just have been moved or edited
        const std::scoped_lock lock(m_writing);
        Result<> done = write(due);
        if (!done && !done.error().isTransient())
            qWarning("A session's note was not written: %s", qPrintable(done.error().message));
        if (done || !done.error().isTransient())
            done = m_store.write(Priority::Bulk, [&](Database &db) { markEntriesWritten(db, due); });
        if (!done)
            outcome = done;
    }
    const std::scoped_lock lock(m_mutex);
    m_error = outcome ? QString() : outcome.error().message;
    return outcome ? Result(!sessions->empty()) : outcome.error();
}

Result<> NoteWriter::write(const DueEntries &due)
{
    const bool takesNotes = m_settings.flag(setting::sessionNotes);
    Session session;
    std::vector<SessionNote> notes;
    std::map<qint64, Written> byTopic;
    Result<> done = m_store.read([&](Database &db) {
        session = findSession(db, due.sessionId).value_or(Session());
        session.header.project = labelOfProject(db, projectIdAt(db, session.id, lastMessageId(db, session.id)));
        notes = takesNotes ? sessionNotes(db, due) : std::vector<SessionNote>();
        std::erase_if(notes, [&, tombstones = Tombstones(db)](const SessionNote &note) {
            return tombstones.holdsPhrase(session.scopeId, note.fields[field::summary].toString() + '\n' + note.body,
                                          note.sources.back().time);
        });
        for (const Ownership &own : extractedFrom(db, due.sessionId)) {
            const std::vector<FabricEntry> entries = entriesNamed(db, allScopeIds(db), own.ref);
            if (own.entryId != 0) // else a crash came before its file
                byTopic[own.topicId] = {
                    own, entries.empty() ? std::nullopt : std::optional(entries.front()),
                    std::ranges::any_of(quotedMessageIds(db, own.ref), [&](qint64 id) { return isRetracted(db, id); })};
        }
    });
    for (auto note = notes.begin(); done && note != notes.end(); ++note) {
        const auto earlier = byTopic.extract(note->topicId);
        done = earlier ? update(earlier.mapped(), *note) : create(session, due, *note);
    }
    for (auto left = byTopic.begin(); done && left != byTopic.end(); ++left)
        done = takesNotes || left->second.quotesUndoneTurn ? withdraw(left->second) : Result<>();
    return done;
}

Result<> NoteWriter::create(const Session &session, const DueEntries &due, const SessionNote &note)
{
    const SessionHeader &header = session.header;
    const auto entry = m_writer.create(
        {.by = {due.agent.isEmpty() ? header.scope.profile : due.agent, header.project, header.name, header.platform},
         .fields = note.fields,
         .body = note.body,
         .wall = header.scope,
         .time = note.sources.front().time,
         .ownership = {.sessionId = session.id, .topicId = note.topicId, .digest = digestOf(note)},
         .quotedMessageIds = sourceIds(note)});
    return entry ? Result<>() : entry.error();
}

Result<> NoteWriter::update(const Written &written, const SessionNote &note)
{
    Ownership own = written.ownership;
    const qint64 wanted = digestOf(note);
    // It says what is wanted already if a crash came between the file and its record.
    const auto isOurs = [&](const FabricEntry &entry) {
        return entry.problem.isEmpty() && (digestOf(entry) == own.digest || digestOf(entry) == wanted);
    };
    if (!written.entry || !isOurs(*written.entry) || own.digest == wanted)
        return {};
    const EntryFile &file = written.entry->file;
    Result<> done =
        m_store.write(Priority::Bulk, [&](Database &db) { setQuotedMessages(db, own.ref, sourceIds(note)); });
    if (done) {
        done = m_writer.rewrite(file, [&](const QString &text) {
            return isOurs(FabricEntry::parse(file, withLf(text), 0)) ? saying(note, text) : text;
        });
    }
    own.digest = wanted;
    return done ? m_store.write(Priority::Bulk, [&](Database &db) { saveOwnership(db, own); }) : done;
}

Result<> NoteWriter::withdraw(const Written &written)
{
    if (!written.entry || digestOf(*written.entry) != written.ownership.digest)
        return {};
    Result<> done = m_writer.unlink(*written.entry);
    if (done)
        done = m_writer.destroy(written.entry->file);
    return done ? m_store.write(Priority::Bulk, [&](Database &db) { dropOwnership(db, written.ownership.ref); }) : done;
}

bool isUntouchedNote(const FabricEntry &entry, const Ownership &ownership)
{
    return ownership.sessionId != 0 && entry.problem.isEmpty() && digestOf(entry) == ownership.digest;
}

} // namespace mos
