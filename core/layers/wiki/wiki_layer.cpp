#include "layers/wiki/wiki_layer.h"

#include "automation/curation/page_text.h"
#include "automation/curation/section_table.h"
#include "base/hash.h"
#include "layers/wiki/records/forgotten_text.h"
#include "layers/wiki/records/page_table.h"
#include "memory/projects.h"
#include "recall/validity.h"
#include "text/frontmatter.h"
#include "text/secrets.h"

#include <QFileInfo>

namespace mos {

void WikiLayer::judge(const ValidityJudge &judge, const Passage &passage, Validity &validity) const
{
    validity.page = findPage(judge.db(), passage.recordId);
    if (!validity.page)
        return;
    validity.label = maskSecrets(validity.page->stem());          // as wiki_read takes it, if it fits
    validity.isSpare = validity.page->file.startsWith(rawFolder); // a source says again what its pages say
}

std::vector<qint64> WikiLayer::conversationsOf(Database &db, const ProjectQuery &query) const
{
    return idsWhere(db.query("SELECT id, text FROM pages WHERE text LIKE '---%project%'"), [&](const QString &text) {
        const QString name = Frontmatter(text).fields.value(u"project").toString().remove("[[").remove("]]");
        return isSameProject(query.projects.labelOf(name), query.projects.labelOf(query.project));
    });
}

void WikiLayer::exportTo(Exporter &exporter) const
{
    Database &db = exporter.db;
    for (const PageHead &page : pageHeads(db)) {
        const QString text = pageText(db, page.id);
        exporter.add({{"record", "page"}, {"file", maskSecrets(page.file)}, {"timestamp", page.time}, {"text", text}});
        exporter.addMarkdown("wiki/" + maskSecrets(page.file), [&] { return QString(text); });
        ++exporter.report.pages;
    }
}

std::vector<RecordReader> WikiLayer::readers(Importer &importer)
{
    return {{"page", {}, std::bind_front(&WikiLayer::importPage, this, std::ref(importer))}};
}

Result<> WikiLayer::importPage(Importer &importer, const QJsonObject &record)
{
    const Vault vault = m_scanner.vault();
    const PageHead page{.file = record["file"].toString()};
    const auto path = vault.checkedPath(page.file);
    Result<> done = path ? m_scanner.checkPresent() : path.error();
    const auto lock = m_scanner.lockFiles();
    QString text = maskSecrets(record["text"].toString());
    bool isUnwanted = false;
    bool hasOurSchema = false;
    if (done) {
        done = importer.write([&](Database &db, PassageBatch &) {
            const auto known = findPage(db, page.file);
            ForgottenText forgotten(db);
            const bool isForgotten = forgotten.isIn(page.file) || forgotten.isPage(stableHash(text.toUtf8()));
            text = forgotten.leftOf(page.file, text);
            const QString whole =
                std::exchange(text, withoutRetractedLines(db, text, timeOf(record["timestamp"]).value_or(0)));
            isUnwanted = isForgotten || (known && pageText(db, known->id) == text) ||
                         (text != whole && isGenerated(text) && isHollow(text));
            hasOurSchema = writtenSections(db, vault.root()).contains(Schema::file);
        });
    }
    if (!done || isUnwanted)
        return done;
    // A new vault has an index, a log and a schema of its own before it has pages.
    if (QFileInfo::exists(*path)) {
        const bool isOurs = page.file == Schema::file ? hasOurSchema : isGenerated(readTextFile(*path).valueOr({}));
        if (!importer.intoEmpty || page.isArticle() || !isOurs)
            return invalidInput(QObject::tr("the vault has another %1, which stays as it is").arg(page.file));
        done = vault.move(page.file, vault.freeName(archiveFolder + page.file));
    }
    if (done)
        done = vault.write(page.file, text);
    if (!done)
        return done;
    setModified(*path, record["timestamp"]);
    ++importer.progress.pages;
    return m_scanner.read(vault, {page.file});
}

void WikiLayer::aim(ForgetRequest &request, Params &params) const
{
    request.pageId = params.integer("id", 1).value_or(0);
}

} // namespace mos
