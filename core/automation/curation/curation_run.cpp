#include "automation/curation/curation_run.h"

#include "automation/curation/lists.h"
#include "automation/curation/page_text.h"
#include "automation/curation/sources.h"
#include "layers/wiki/records/forgotten_text.h"
#include "layers/wiki/records/page_table.h"

namespace mos {

namespace {

using Mode = SectionKeeper::Mode;

constexpr int maxLogged = 500;

} // namespace

void CurationRun::note(const Result<> &done)
{
    if (m_failure && !done)
        m_failure = done;
}

void CurationRun::propose(PageChange change)
{
    change.time = m_writer.now();
    if (!change.patch.isEmpty() && m_mode != Mode::Retract &&
        m_writer.checkKeepable(change.file + '\n' + change.patch.wholeText()))
        m_proposals.push_back(std::move(change));
}

void CurationRun::keep(SectionKeeper &keeper, const Contribution &contribution)
{
    if (m_cancellation.isCancelled())
        return;
    const auto change = keeper.keep(contribution);
    if (!change)
        note(change.error());
    else if (change->state == ChangeState::Proposed)
        propose(*change);
}

Result<> CurationRun::ensureSchema()
{
    const QString &vault = m_writer.vault().root();
    const auto text = m_writer.store().read([&](Database &db) -> FileText {
        const bool wasMade =
            db.integer("SELECT 1 FROM wiki_sections WHERE vault = ? AND key = ?", vault, Schema::file).has_value();
        if (wasMade || (countPages(db) == 0 && m_writer.vault().rawFiles().isEmpty() &&
                        sessionSources(db, feedingScopeIds(db, m_profiles)).empty()))
            return std::nullopt;
        return Schema::firstText(pageHeads(db));
    });
    if (!text || !*text || m_writer.vault().freeName(Schema::file) != Schema::file)
        return text ? Result<>() : text.error();
    const auto made = m_writer.apply({ChangeReason::Page, Schema::file, Patch::between({}, *text)},
                                     [&](Database &db) { storeSection(db, vault, {Schema::file, SectionKind::List}); });
    return made ? Result<>() : made.error();
}

Result<> CurationRun::removeForgottenLines(SectionKeeper &keeper)
{
    const QString &vault = m_writer.vault().root();
    for (const WrittenSection &contributor :
         m_writer.store().read([&](Database &db) { return lostContributors(db, vault); }).valueOr({})) {
        Result<> done = keeper.removeLines(contributor.key.section('/', 0, 0), [&](const QString &line) {
            return !line.startsWith(u"## ") && std::ranges::count(contributor.lines, lineHash(line)) > 0;
        });
        if (done)
            done =
                m_writer.store().write(Priority::Bulk, [&](Database &db) { eraseSection(db, vault, contributor.key); });
        note(done);
    }
    return m_writer.store().read([&](Database &db) {
        const ForgottenText forgotten(db);
        for (const auto &[key, section] : std::map(keeper.written()))
            note(keeper.removeLines(key, [&, isAll = forgotten.isIn(section.file)](const QString &line) {
                return isAll || forgotten.isIn(line);
            }));
    });
}

Result<> CurationRun::keepSections()
{
    std::vector<WikiSource> sources;
    std::vector<Contribution> wanted;
    auto readings = m_writer.store().read([&](Database &db) {
        const std::vector<qint64> scopeIds = feedingScopeIds(db, m_profiles);
        sources = rawSources(db, m_writer.vault());
        std::ranges::move(sessionSources(db, scopeIds), std::back_inserter(sources));
        wanted = entityContributions(db, scopeIds);
        return ExtractionCache(db, m_writer.vault().root());
    });
    const auto reconciled =
        readings ? m_writer.store().write(
                       Priority::Bulk, [&](Database &db) { readings->reconcile(db, sources, m_mode == Mode::Retract); })
                 : readings.error();
    auto keeper = reconciled ? SectionKeeper::open(m_writer, m_mode) : reconciled.error();
    if (!keeper)
        return keeper.error();
    const auto before = keeper->written();
    if (m_mode == Mode::Retract)
        note(removeForgottenLines(*keeper));

    QSet<QString> settled;
    std::ranges::move(readings->contributions(sources, settled), std::inserter(wanted, wanted.begin()));
    QSet<QString> keys;
    for (const Contribution &contribution : wanted) {
        keys << contribution.key;
        keep(*keeper, contribution);
    }
    for (const auto &[key, section] : before) {
        const bool waitsForModel = (section.origin.startsWith(rawFolder) || m_mode == Mode::Write) &&
                                   !settled.contains(section.origin) && readings->hasAny(section.origin);
        const bool isFileGone =
            readings->hasAny(section.origin) && std::ranges::count(sources, section.origin, &WikiSource::origin) == 0;
        const bool hasSource = section.kind == SectionKind::Source || section.kind == SectionKind::Facts;
        if (hasSource && !keys.contains(key) && !waitsForModel && !isFileGone)
            note(keeper->remove(key));
    }
    // Once more, for the section that opens a page now that another has gone.
    for (const Contribution &contribution : wanted) {
        if (keeper->written().contains(contribution.key) && !m_cancellation.isCancelled())
            std::ignore = keeper->keep(contribution);
        m_related[keeper->placeOf(contribution.key)] << contribution.related;
    }
    for (const auto &[key, section] : before) {
        if (!keeper->written().contains(key) || keeper->written().at(key).lines != section.lines)
            m_retracted << section.origin;
    }
    return m_cancellation.isCancelled() ? interrupted() : Result<>();
}

void CurationRun::proposeFor(const Survey &survey, const Survey::Article &article)
{
    const QString &file = article.head.file;
    const FileText text = m_writer.text(file).valueOr({});
    if (!text)
        return;
    const QString page = QString::number(article.head.id);
    propose({ChangeReason::Frontmatter,
             file,
             Patch::between(text, withFrontmatterFilled(*text, article)),
             {},
             "frontmatter " + page});
    if (const QStringList targets = missingLinks(survey, article); !targets.isEmpty())
        propose({ChangeReason::Links,
                 file,
                 Patch::between(text, withLinksAdded(*text, targets)),
                 {},
                 MarkedSection::keyFor(targets + QStringList(page))});
}

Result<> CurationRun::keepLists()
{
    Store &store = m_writer.store();
    const QString &vault = m_writer.vault().root();
    std::optional<Survey> survey;
    const auto surveyed = store.read([&](Database &db) { survey.emplace(db).findClose(db); });
    auto keeper = surveyed ? SectionKeeper::open(m_writer, m_mode) : surveyed.error();
    if (!keeper)
        return keeper.error();

    for (const Survey::Article &article : survey->articles) {
        if (article.head.isArticle() && article.isGenerated)
            keep(*keeper, relatedPages(*survey, article, m_related.value(article.head.file)));
        else if (article.head.isArticle() && m_mode == Mode::Write && !m_cancellation.isCancelled())
            proposeFor(*survey, article);
    }
    QSet<QString> keys;
    for (const Contribution &list : mapsAndIndex(*survey)) {
        keys << list.key;
        keep(*keeper, list);
    }
    const Contribution log =
        logOf(store.read([&](Database &db) { return changesToLog(db, vault, maxLogged); }).valueOr({}));
    if (!log.lines.isEmpty()) {
        keys << log.key;
        keep(*keeper, log);
    }
    for (const auto &[key, section] : std::map(keeper->written())) {
        if (section.kind == SectionKind::List && !keys.contains(key))
            note(keeper->remove(key));
    }
    if (m_cancellation.isCancelled() || m_mode != Mode::Write)
        return m_cancellation.isCancelled() ? interrupted() : Result<>();
    return store.write(Priority::Bulk, [&](Database &db) { renewProposals(db, vault, m_proposals); });
}

Result<CurationPreview> CurationRun::preview()
{
    CurationPreview preview;
    std::optional<Survey> survey;
    std::vector<Contribution> wanted;
    const auto surveyed = m_writer.store().read([&](Database &db) {
        survey.emplace(db).findClose(db);
        wanted = entityContributions(db, feedingScopeIds(db, m_profiles));
        if (m_writer.vault().freeName(Schema::file) == Schema::file)
            preview.writes.push_back(
                {ChangeReason::Page, Schema::file, Patch::between({}, Schema::firstText(pageHeads(db)))});
    });
    auto keeper = surveyed ? SectionKeeper::open(m_writer, m_mode) : surveyed.error();
    if (!keeper)
        return keeper.error();
    std::ranges::move(mapsAndIndex(*survey), std::back_inserter(wanted));
    wanted.push_back(logOf(preview.writes));
    for (const Contribution &contribution : wanted) {
        const PageChange change = keeper->keep(contribution).valueOr({});
        if (change.patch.creates ||
            (!change.patch.isEmpty() && isGenerated(m_writer.text(change.file).valueOr({}).value_or(QString()))))
            preview.writes.push_back(change);
        else
            propose(change);
    }
    for (const Survey::Article &article : survey->articles) {
        if (article.head.isArticle() && !article.isGenerated)
            proposeFor(*survey, article);
    }
    preview.proposals = std::move(m_proposals);
    return preview;
}

} // namespace mos
