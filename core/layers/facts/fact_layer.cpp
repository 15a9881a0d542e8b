#include "layers/facts/fact_layer.h"

#include "layers/facts/fact_record.h"
#include "memory/export_format.h"
#include "memory/projects.h"
#include "recall/validity.h"
#include "store/scopes.h"
#include "text/markdown_fences.h"
#include "text/secrets.h"

namespace mos {
namespace {

void exportFacts(Exporter &exporter)
{
    Database &db = exporter.db;
    std::map<QString, QString> lists; // by heading
    for (const Fact &fact : findFacts(db, db.integers("SELECT id FROM facts ORDER BY id"))) {
        exporter.add(factRecord(db, fact));
        const Scope scope = scopeWithId(db, fact.scopeId);
        lists[escapedForMarkdown(scope.profile + ' ' + scope.user) + ": " + factStateNames[fact.state]] +=
            QString("- %1 (%2, trust %3)\n")
                .arg(escapedForMarkdown(fact.content), localTime(fact.time).date().toString(Qt::ISODate),
                     QString::number(fact.trust, 'f', 2));
        ++exporter.report.facts;
    }
    exporter.addMarkdown("facts.md", [&] {
        QString text = "# " + QObject::tr("Facts") + '\n';
        for (const auto &[heading, list] : lists)
            text += "\n## " + heading + "\n\n" + list;
        return text;
    });
    for (const qint64 id : db.integers("SELECT id FROM entity_names WHERE id = entity_id")) {
        const std::vector<EntityName> names = namesOfEntity(db, id);
        QJsonArray list;
        for (const EntityName &name : names)
            list.append(name.name);
        exporter.add(
            exported::inScope({{"record", "entity"}, {"names", list}}, scopeWithId(db, names.front().scopeId)));
    }
}

void exportProjects(Exporter &exporter)
{
    Database &db = exporter.db;
    for (Rows rows = db.query("SELECT scope_id, name, label FROM projects WHERE name != label ORDER BY id");
         rows.next();)
        exporter.add(exported::inScope({{"record", "project"}, {"name", rows.text(1)}, {"shown_as", rows.text(2)}},
                                       scopeWithId(db, rows.integer(0))));
}

void importProject(Database &db, const QJsonObject &record)
{
    const QString label = projectNameOf(record["shown_as"].toString());
    const qint64 scopeId = findScopeId(db, exported::scopeOf(record)).value_or(0);
    // One that was renamed here stays as it is.
    if (!label.isEmpty() && !Tombstones(db).holdsPhrase(scopeId, label, 0))
        db.run("UPDATE projects SET label = ? WHERE scope_id = ? AND name = ? AND label = name", label, scopeId,
               record["name"].toString());
}

void importEntity(Database &db, const Importer &importer, const QJsonObject &record)
{
    const qint64 scopeId = reserveScopeId(db, exported::scopeOf(record));
    qint64 entityId = 0;
    for (const QString &name : importer.intoEmpty ? record["names"].toVariant().toStringList() : QStringList()) {
        if (name != maskSecrets(name) || name.trimmed().isEmpty() || Tombstones(db).holdsPhrase(scopeId, name, 0))
            continue;
        const qint64 nameId = ensureName(db, scopeId, name).id;
        entityId = entityId == 0 ? nameId : entityId;
        moveName(db, nameId, entityId);
    }
}

} // namespace

void FactLayer::meet(ValidityJudge &judge, const Passage &passage) const
{
    judge.meetFact(passage.recordId);
}

QString FactLayer::projectOf(Database &db, const Projects &projects, const Passage &passage) const
{
    return projects.names().empty()
               ? QString()
               : projects.labelOf(
                     db.integer("SELECT project_id FROM facts WHERE id = ?", passage.recordId).value_or(0));
}

std::vector<qint64> FactLayer::conversationsOf(Database &db, const ProjectQuery &query) const
{
    return idsInProject(db, "SELECT id FROM facts WHERE project_id = ? AND project_id != 0 ORDER BY id DESC LIMIT ?",
                        query.projects.idsOf(query.project), query.limit);
}

void FactLayer::exportTo(Exporter &exporter) const
{
    exportFacts(exporter);
    exportProjects(exporter);
}

std::vector<RecordReader> FactLayer::readers(Importer &importer)
{
    const auto facts = std::make_shared<FactRecordImport>();
    const auto storeFact = [facts, &importer](Database &db, PassageBatch &passages, const QJsonObject &record) {
        FactEditor editor(db, passages, importer.clock());
        Tombstones tombstones(db);
        return facts->add(editor, tombstones, record, importer.progress);
    };
    const auto storeNames = [&importer](Database &db, PassageBatch &, const QJsonObject &record) {
        record["record"] == "entity" ? importEntity(db, importer, record) : importProject(db, record);
        return Result<>();
    };
    return {{"fact", storeFact, {}, [facts](Database &db) { facts->link(db); }},
            {"entity", storeNames},
            {"project", storeNames}};
}

void FactLayer::aim(ForgetRequest &request, Params &params) const
{
    request.factId = params.integer("id", 1).value_or(0);
}

} // namespace mos
