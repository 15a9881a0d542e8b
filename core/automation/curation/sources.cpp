#include "automation/curation/sources.h"

#include "automation/curation/page_text.h"
#include "automation/learning/notes.h"
#include "base/clock.h"
#include "base/text_file.h"
#include "layers/facts/records/entities.h"
#include "layers/facts/records/fact_reader.h"
#include "layers/wiki/records/forgotten_text.h"
#include "layers/wiki/records/page_table.h"
#include "store/scopes.h"
#include "text/frontmatter.h"
#include "text/markdown_fences.h"
#include "text/secrets.h"
#include "text/unicode.h"

namespace mos {

namespace {

constexpr qsizetype pieceSize = 8000;
constexpr size_t minFacts = 3;
constexpr size_t maxFacts = 200;
constexpr size_t minFactsInSession = 2;

QStringList piecesOf(const QString &text)
{
    QStringList pieces;
    for (const QString &part : splitMarkdown(text, pieceSize)) {
        for (QStringView rest = QStringView(part).trimmed(); !rest.isEmpty(); rest = rest.sliced(pieces.back().size()))
            pieces << safeLeft(rest, 2 * pieceSize).toString();
    }
    return pieces;
}

QString proseOfHtml(QString html)
{
    static const QRegularExpression markup(R"(<(script|style)\b.*?</\1>|<[^>]*>)",
                                           QRegularExpression::DotMatchesEverythingOption |
                                               QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression gaps(R"(\s*\n\s*)");
    return html.replace(markup, " ").replace(gaps, "\n");
}

QSet<QString> citedByOthers(Database &db)
{
    QSet<QString> cited;
    for (const QString &text : db.texts("SELECT text FROM pages WHERE instr(text, ?)", rawFolder)) {
        const QJsonObject fields = isGenerated(text) ? QJsonObject() : Frontmatter(text).fields;
        for (QString name : fields["source"].toVariant().toStringList() + fields["sources"].toVariant().toStringList())
            cited << name.remove("[[").remove("]]") << name + ".md";
    }
    return cited;
}

QString lineFor(const Fact &fact)
{
    const QString content = fact.content.simplified().replace("[[", "\\[[").replace("<!--", "<\\!--");
    return content + ' ' + citationOfFact(fact);
}

} // namespace

Result<QString> readSourceFile(const QString &path)
{
    const auto bytes = readNoteFile(path);
    if (!bytes || bytes->startsWith("%PDF"))
        return bytes ? invalidInput(QObject::tr("It is not text.")) : bytes.error();
    const QString text = TextFile(*bytes).textWithLf();
    return path.contains(QRegularExpression(R"((?i)\.x?html?$)")) ? proseOfHtml(text) : text;
}

QString citationOfFact(qint64 id)
{
    return QString("(fact %1,").arg(id);
}

QString citationOfFact(const Fact &fact)
{
    return citationOfFact(fact.id) + ' ' + localTime(fact.time).date().toString(Qt::ISODate) + ')';
}

std::vector<qint64> feedingScopeIds(Database &db, const QStringList &profiles)
{
    std::vector<qint64> ids;
    for (const QString &profile : profiles)
        std::ranges::copy(visibleScopeIds(db, {profile, {}}), std::back_inserter(ids));
    std::erase(ids, findScopeId(db, sharedScope).value_or(0));
    return ids;
}

std::vector<WikiSource> rawSources(Database &db, const Vault &vault)
{
    std::vector<WikiSource> sources;
    const QStringList files = vault.rawFiles();
    const QSet<QString> cited = files.isEmpty() ? QSet<QString>() : citedByOthers(db);
    const ForgottenText forgotten(db);
    const auto isForgotten = [&](const QString &text) { return forgotten.isIn(text); };
    for (const QString &file : files) {
        if (isForgotten(file) || maskSecrets(file) != file)
            continue;
        QString text;
        if (const auto page = findPage(db, file))
            text = pageText(db, page->id);
        else if (const auto read = vault.fileAt(vault.path(file)) ? notFound({}) : readSourceFile(vault.path(file)))
            text = withoutPartsHolding(maskSecrets(*read), isForgotten);
        else
            continue;
        sources.push_back({file, piecesOf(text), cited.contains(file)});
    }
    return sources;
}

std::vector<WikiSource> sessionSources(Database &db, const std::vector<qint64> &scopeIds)
{
    std::map<QString, QStringList> taught; // by session
    const std::string inScopes = " IN (SELECT value FROM json_each(?)) ";
    for (Rows rows = db.query("SELECT DISTINCT s.name, f.id FROM facts f JOIN fact_sources ON fact_id = f.id JOIN "
                              "messages m ON m.id = message_id JOIN sessions s ON s.id = session_id WHERE f.origin = "
                              "'model' AND f.category != 'user_pref' AND f.scope_id" +
                                  inScopes + "ORDER BY f.id",
                              idList(scopeIds));
         rows.next();) {
        if (const auto fact = findFact(db, rows.integer(1)); fact && fact->isSettled())
            taught[rows.text(0)] << "Fact: " + fact->content;
    }
    // What has been written stays when one of its facts is forgotten.
    std::erase_if(taught, [&](const auto &each) {
        return std::cmp_less(each.second.size(), minFactsInSession) &&
               !db.integer("SELECT 1 FROM wiki_readings WHERE origin = ?",
                           QString(origin::session + each.first.simplified()));
    });
    for (Rows rows = db.query("SELECT DISTINCT s.id, s.name FROM notes n JOIN messages m ON m.id = message_id JOIN "
                              "sessions s ON s.id = session_id WHERE n.scope_id" +
                                  inScopes + "ORDER BY s.id",
                              idList(scopeIds));
         rows.next();) {
        for (const Note &note : currentModelNotes(db, rows.integer(0))) {
            const auto fact = findFact(db, note.factId);
            if (!fact || fact->isSettled())
                taught[rows.text(1)] << noteKindNames[note.kind] + ": " + note.summary + '\n' + note.body;
        }
    }
    std::vector<WikiSource> sources;
    sources.reserve(taught.size());
    for (const auto &[name, items] : taught)
        sources.push_back({origin::session + name.simplified(), piecesOf(items.join("\n\n"))});
    return sources;
}

std::vector<Contribution> entityContributions(Database &db, const std::vector<qint64> &scopeIds)
{
    std::map<QString, std::pair<QString, std::map<qint64, Fact>>> entities; // one name in two profiles is one page
    std::vector<Entity> listed = listEntities(db, scopeIds, {}, -1, {});
    std::erase_if(listed, [](const Entity &entity) { return entity.names.empty(); });
    QHash<QString, qint64> counts;
    for (const Entity &entity : listed)
        counts[entity.names.front().name.simplified().toCaseFolded()] += entity.facts;
    const QStringList written = db.texts("SELECT key FROM wiki_sections WHERE origin = ?", origin::facts);
    const auto neededFor = [keys = QSet(written.begin(), written.end())](const QString &key) {
        return keys.contains(MarkedSection::keyFor({origin::facts, key})) ? size_t(1) : minFacts;
    };
    for (const Entity &entity : listed) {
        const QString name = entity.names.front().name.simplified();
        if (std::cmp_less(counts[name.toCaseFolded()], neededFor(name.toCaseFolded())))
            continue;
        auto &[title, facts] = entities[name.toCaseFolded()];
        title = name;
        for (Fact &fact :
             findFacts(db, factIdsWhere(db, {.scopeIds = scopeIds, .entityIds = {entity.id}, .limit = maxFacts}))) {
            if (fact.isSettled())
                facts[fact.id] = std::move(fact);
        }
    }
    std::vector<Contribution> contributions;
    for (const auto &[key, entity] : entities) {
        const auto &[title, facts] = entity;
        if (facts.size() < neededFor(key))
            continue;
        Contribution &added =
            contributions.emplace_back(Contribution{.kind = SectionKind::Facts,
                                                    .key = MarkedSection::keyFor({origin::facts, key}),
                                                    .origin = origin::facts,
                                                    .title = title,
                                                    .type = "entity",
                                                    .summary = lineFor(facts.begin()->second),
                                                    .heading = "Facts"});
        for (const auto &[id, fact] : facts) {
            if (id != facts.begin()->first)
                added.lines << "- " + lineFor(fact);
            added.related << fact.entities;
        }
    }
    return contributions;
}

} // namespace mos
