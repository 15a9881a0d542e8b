#include "automation/curation/page_change.h"
#include "automation/curation/contribution.h"
#include <QRegularExpression>
#include <QUrl>

namespace mos {

namespace {

const std::string selectChanges = "SELECT reason, coalesce(p.file, c.file), patch, origin, key, state, c.id, page_id, "
                                  "c.time FROM wiki_changes c LEFT JOIN pages p ON p.id = page_id ";

PageChange readChange(const Rows &row)
{
    return {changeReasonNames.read(row.text(0)),
            row.text(1),
            Patch::fromJson(row.text(2)),
            row.text(3),
            row.text(4),
            changeStateNames.read(row.text(5)),
            row.integer(6),
            row.integer(7),
            row.real(8)};
}

} // namespace

QString PageChange::description() const
{
    const Names<ChangeReason> reasons = {QObject::tr("New page"),
                                         QObject::tr("Section"),
                                         QObject::tr("Removal"),
                                         QObject::tr("Outdated wording"),
                                         QObject::tr("Missing properties"),
                                         QObject::tr("Links"),
                                         QObject::tr("List"),
                                         QObject::tr("Fix"),
                                         QObject::tr("Edit")};
    return origin.isEmpty() ? reasons[reason] : QObject::tr("%1 (%2)").arg(reasons[reason], origin);
}

double timeOfOrigin(const QString &name, const QString &text, double writtenAt)
{
    static const QRegularExpression link(R"(^> \[.*\]\(memory-os://session/([^?)]+)\?at=([\d.]+)\)$)",
                                         QRegularExpression::MultilineOption);
    constexpr double rounding = 0.001; // so that it is never after the turn's end
    const QRegularExpressionMatch match = link.match(text);
    const bool isClipping =
        match.hasMatch() && name == origin::agent + QUrl::fromPercentEncoding(match.captured(1).toUtf8()).simplified();
    return isClipping ? match.captured(2).toDouble() - rounding : writtenAt;
}

std::optional<PageChange> findPageChange(Database &db, const QString &vault, qint64 id)
{
    return readFirst(db.query(selectChanges + "WHERE vault = ? AND c.id = ?", vault, id), readChange);
}

std::vector<PageChange> pageChanges(Database &db, const QString &vault, bool proposed, int limit)
{
    return readAll(db.query(selectChanges + "WHERE vault = ? AND state IN " +
                                (proposed ? "('proposed')" : "('applied', 'undone')") +
                                " ORDER BY c.time DESC, c.id DESC LIMIT ?",
                            vault, limit),
                   readChange);
}

std::vector<PageChange> changesToLog(Database &db, const QString &vault, int limit)
{
    return readAll(db.query(selectChanges + "WHERE vault = ? AND state IN ('applied', 'undone') AND reason != 'list' "
                                            "ORDER BY c.time DESC, c.id DESC LIMIT ?",
                            vault, limit),
                   readChange);
}

std::vector<PageChange> changesToLostPages(Database &db)
{
    return readAll(db.query(selectChanges + "WHERE p.id IS NULL AND state IN ('applied', 'undone') AND "
                                            "c.file NOT IN (SELECT file FROM pages)"),
                   readChange);
}

qint64 countProposals(Database &db, const QString &vault)
{
    return db
        .integer("SELECT count(DISTINCT iif(reason IN ('frontmatter', 'links'), reason, id)) FROM wiki_changes WHERE "
                 "vault = ? AND state = 'proposed'",
                 vault)
        .value_or(0);
}

qint64 storePageChange(Database &db, const QString &vault, const PageChange &change)
{
    return db.insert("INSERT OR REPLACE INTO wiki_changes VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, ?7, "
                     "coalesce((SELECT id FROM pages WHERE file = ?8), 0), ?8, ?9)",
                     change.id, vault, change.time, changeStateNames[change.state], changeReasonNames[change.reason],
                     change.key, change.origin, change.file, change.patch.toJson());
}

void renewProposals(Database &db, const QString &vault, const std::vector<PageChange> &proposals)
{
    std::vector<qint64> kept;
    for (PageChange proposal : proposals) {
        const auto last =
            readFirst(db.query(selectChanges + "WHERE vault = ? AND key = ? ORDER BY c.id DESC", vault, proposal.key),
                      readChange);
        if (last && last->state != ChangeState::Proposed &&
            (last->state != ChangeState::Applied || last->patch.toJson() == proposal.patch.toJson()))
            continue;
        proposal.id = last && last->state == ChangeState::Proposed ? last->id : 0;
        const bool isAsItWas = proposal.id != 0 && last->patch.toJson() == proposal.patch.toJson();
        kept.push_back(isAsItWas ? proposal.id : storePageChange(db, vault, proposal));
    }
    db.run("DELETE FROM wiki_changes WHERE vault = ? AND state = 'proposed' AND key != '' AND id NOT IN (SELECT value "
           "FROM json_each(?))",
           vault, idList(kept));
}

bool erasePageChanges(Database &db, const std::function<bool(const PageChange &)> &matches)
{
    std::vector<qint64> ids;
    for (Rows rows = db.query("SELECT reason, file, patch, origin, key, state, id, page_id, time FROM wiki_changes");
         rows.next();) {
        if (const PageChange change = readChange(rows); matches(change))
            ids.push_back(change.id);
    }
    const std::string chosen = " WHERE id IN (SELECT value FROM json_each(?))";
    db.run("UPDATE wiki_changes SET origin = '', file = '', patch = '', page_id = 0" + chosen, idList(ids));
    return db.run("DELETE FROM wiki_changes" + chosen + " AND state != 'rejected'", idList(ids)) > 0;
}

} // namespace mos
