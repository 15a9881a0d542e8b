#include "layers/fabric/fabric_layer.h"

#include "automation/learning/note_writer.h"
#include "base/files.h"
#include "layers/fabric/records/telemetry.h"
#include "memory/export_format.h"
#include "memory/projects.h"
#include "memory/trace.h"
#include "recall/validity.h"
#include "store/scopes.h"
#include "text/frontmatter.h"
#include "text/secrets.h"

namespace mos {
namespace {

// With every field that it has, known to us or not.
QString exportedText(const FabricEntry &entry)
{
    if (!entry.problem.isEmpty())
        return entry.body + '\n';
    QStringList lines = {"---"};
    for (auto each = entry.fields.begin(); each != entry.fields.end(); ++each)
        lines << frontmatterLine(each.key(), each.value());
    return lines.join('\n') + "\n---\n\n" + entry.body + '\n';
}

} // namespace

std::vector<Tool> FabricLayer::tools()
{
    std::vector<Tool> all = entryTools();
    std::ranges::move(trainingTools(), std::back_inserter(all));
    return all;
}

void FabricLayer::start()
{
    m_scanner.start();
    m_notes.start();
}

void FabricLayer::stop()
{
    m_notes.stop();
    m_scanner.stop();
}

void FabricLayer::meet(ValidityJudge &judge, const Passage &passage) const
{
    for (const qint64 messageId : judge.entry(passage.recordId)->messageIds)
        judge.meetQuotes(passage, messageId, true);
}

void FabricLayer::judge(const ValidityJudge &judge, const Passage &passage, Validity &validity) const
{
    using Flaw = Validity::Flaw;
    const auto &entry = judge.entry(passage.recordId);
    validity.isSource = false;
    // Its turns can still be recalled, and are judged each by itself.
    if (validity.flaw != Flaw::None && !entry->messageIds.empty())
        validity.saysMore = false;
    if (entry->head.value(field::status) == u"superseded")
        validity = {.flaw = Flaw::Outdated};
    else if (entry->isRevised && validity.flaw == Flaw::None)
        validity = {.flaw = Flaw::Outdated, .saysMore = true};
    validity.entry = entry;
    validity.label = labelOf(entry->head);
    validity.isSpare = entry->head.value(field::sourceTool) == quotedByRules; // its turns say more
}

QString FabricLayer::projectOf(Database &db, const Projects &projects, const Passage &passage) const
{
    return projects.labelOf(
        db.texts("SELECT project FROM entries WHERE id = ? AND project != ?", passage.recordId, unknownProject)
            .value(0));
}

std::vector<qint64> FabricLayer::conversationsOf(Database &db, const ProjectQuery &query) const
{
    return idsWhere(db.query("SELECT id, project FROM entries WHERE project != ''"), [&](const QString &name) {
        return isSameProject(query.projects.labelOf(name), query.projects.labelOf(query.project));
    });
}

void FabricLayer::noteRecall(const Trace &trace)
{
    std::vector<qint64> ids;
    for (const Candidate &candidate : trace.candidates) {
        if (candidate.injected() && candidate.source == source() && std::ranges::count(ids, candidate.recordId) == 0)
            ids.push_back(candidate.recordId);
    }
    m_telemetry.add({EntryEvent::Kind::Injected, trace.time, trace.scope, trace.session, ids});
}

void FabricLayer::exportTo(Exporter &exporter) const
{
    Database &db = exporter.db;
    forEachEntry(db, allScopeIds(db), [&](const FabricEntry &entry) {
        const bool isPrivate = entry.file.place == Place::Private;
        const QString name = maskSecrets(entry.file.name);
        QJsonObject record{{"record", "entry"},
                           {"file", name},
                           {"private", isPrivate},
                           {"timestamp", entry.time},
                           {"archived", isArchived(db, entry.id)},
                           {"text", exportedText(entry)}};
        if (const auto own = ownershipOf(db, entry.ref()); own && !own->session.isEmpty())
            record["written_in"] = exported::inScope({{"session_id", own->session}, {"timestamp", own->time}},
                                                     scopeWithId(db, own->scopeId));
        exporter.add(record);
        exporter.addMarkdown((isPrivate ? "fabric-private/" : "fabric/") + name, [&] { return exportedText(entry); });
        ++exporter.report.entries;
    });
}

std::vector<RecordReader> FabricLayer::readers(Importer &importer)
{
    return {{"entry", {}, std::bind_front(&FabricLayer::importEntry, this, std::ref(importer))}};
}

Result<> FabricLayer::importEntry(Importer &importer, const QJsonObject &record)
{
    const FabricFolders folders = m_scanner.folders();
    const EntryFile file{record["private"].toBool() ? Place::Private : Place::Home, record["file"].toString()};
    if (folders.fileAt(folders.path(file)) != file)
        return invalidInput(QObject::tr("its file's name is not one that an entry can have"));
    const QString text = maskSecrets(record["text"].toString());
    FabricEntry entry = FabricEntry::parse(file, text, timeOf(record["timestamp"]).value_or(0));
    const auto lock = m_scanner.lockFiles();
    bool isWanted = false;
    Result<> done = importer.write([&](Database &db, PassageBatch &) {
        Tombstones tombstones(db);
        entry.scopeId = reserveScopeId(db, entry.wall().value_or(sharedScope));
        const bool isKnown =
            folders.status(file) || (!importer.intoEmpty && !entriesNamed(db, {entry.scopeId}, entry.ref()).empty());
        isWanted = !isKnown && !mos::wasForgotten(tombstones, entry, entry.time);
        importer.progress.knownEntries += isKnown ? 1 : 0;
        if (const QJsonObject origin = record["written_in"].toObject(); isWanted && !ownershipOf(db, entry.ref()))
            saveOwnership(db, {.ref = entry.ref(),
                               .time = origin["timestamp"].toDouble(),
                               .scopeId = ensureScopeId(db, exported::scopeOf(origin)),
                               .session = origin["session_id"].toString(),
                               .folder = folders.folder(file.place),
                               .copy = origin.isEmpty() ? file.name : QString()});
    });
    if (!done || !isWanted)
        return done;
    const auto path = folders.writablePath(file);
    done = path ? writeFileAtomically(*path, text.toUtf8(), Access::OwnerOnly) : path.error();
    if (!done)
        return done;
    setModified(*path, record["timestamp"]);
    ++importer.progress.entries;
    done = m_scanner.read(folders, {file});
    return !done || !record["archived"].toBool() ? done : importer.write([&](Database &db, PassageBatch &passages) {
        setArchived(db, passages, findEntry(db, file).value_or(FabricEntry()).id, true, importer.clock());
    });
}

void FabricLayer::aim(ForgetRequest &request, Params &params) const
{
    request.entry = params.identifier("id").trimmed();
    if (request.entry.isEmpty())
        params.fail(QObject::tr("%1 is empty.").arg("id"));
}

} // namespace mos
