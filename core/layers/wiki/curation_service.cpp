#include "layers/wiki/curation_service.h"

#include "automation/curation/page_text.h"
#include "automation/curation/section_keeper.h"
#include "automation/curation/source_reader.h"
#include "base/files.h"
#include "base/settings.h"
#include "base/text_file.h"
#include "layers/wiki/records/page_table.h"
#include "layers/wiki/records/vault_scanner.h"
#include "memory/core_events.h"
#include "providers/chat_choice.h"
#include "store/scopes.h"
#include "store/store.h"
#include "text/secrets.h"

#include <QDir>

namespace mos {

namespace {

constexpr qsizetype maxWriteLength = 100'000;
constexpr qint64 maxPreviewWaitMs = 60'000;

// That of the agents' section under the heading, wherever the page has been moved, or else a new one.
QString keyOfSection(const QString &file, const QString &text, const PageWrite &asked)
{
    for (const MarkedSection &section : MarkedSection::allIn(text)) {
        if (section.kind == SectionKind::Agent &&
            section.lines.value(0).compare("## " + asked.heading, Qt::CaseInsensitive) == 0)
            return section.key;
    }
    return MarkedSection::keyFor({file, asked.page, asked.heading, asked.text});
}

Result<PageChange> writeSection(VaultWriter &writer, SectionKeeper &keeper, const PageWrite &asked, const QString &from)
{
    const bool isPath = asked.page.endsWith(u".md", Qt::CaseInsensitive);
    QString file = keeper.pageNamed(asked.page);
    if (!asked.replaces.isEmpty())
        return file.isEmpty()
                   ? notFound(QObject::tr("There is no page \"%1\" that agents may write to.").arg(asked.page))
                   : keeper.replace(file, asked.replaces, asked.text, from);
    if (file.isEmpty() && isPath)
        file = asked.page;
    const bool isAside = !file.isEmpty() && (!PageHead{.file = file}.isArticle() || !PageNames::isLinkable(file) ||
                                             !writer.vault().exclusions().reasonFor(file).isEmpty());
    const auto text = file.isEmpty() ? FileText() : writer.text(file);
    if (isAside || !text)
        return isAside ? invalidInput(QObject::tr("Agents cannot write to %1.").arg(file)) : text.error();

    if (asked.heading.isEmpty() && *text && (*text)->contains('\n' + asked.text.trimmed() + "\n\n<!--"))
        return PageChange{.file = file}; // said already
    const QString type = asked.type.isEmpty() ? pageTypes.front() : asked.type;
    const QString fallback = *text ? "Notes" : "Summary";
    return keeper.keep({.kind = SectionKind::Agent,
                        .key = keyOfSection(file, text->value_or(QString()), asked),
                        .origin = from,
                        .file = file,
                        .title = isPath ? PageHead{.file = file}.stem() : asked.page,
                        .type = type,
                        .heading = asked.heading.isEmpty() ? fallback : asked.heading,
                        .lines = asked.text.trimmed().split('\n')});
}

} // namespace

Result<PageChange> CurationService::write(const Scope &scope, const QString &session, PageWrite asked)
{
    Curator &curator = m_parts.curator;
    const auto isOwner = m_parts.store.read([&](Database &db) { return isOwnerOrAlias(db, scope); });
    if (!isOwner)
        return isOwner.error();
    if (!*isOwner)
        return invalidInput(QObject::tr("Only the owner may do that."));
    if (!curator.profiles().contains(scope.profile))
        return invalidInput(
            QObject::tr("The profile %1 does not feed the wiki, which all profiles read. The user can add it to %2.")
                .arg(scope.profile, setting::wikiProfiles));
    if (asked.text.size() > maxWriteLength ||
        (asked.text + asked.heading + asked.page).contains(QRegularExpression(R"(<!-- */?memory-os|\x00)")))
        return invalidInput(QObject::tr("text must be at most %L1 characters, without a NUL or a memory-os comment.")
                                .arg(maxWriteLength));
    asked.text = maskSecrets(withLf(asked.text));
    asked.page = maskSecrets(asked.page.remove("[[").remove("]]").simplified().left(200));
    asked.heading = maskSecrets(asked.heading.remove(QRegularExpression("^#+ ")).simplified().left(200));
    if (asked.page.isEmpty())
        return invalidInput(QObject::tr("A page needs a title."));

    m_parts.wiki.waitUntilCurrent();
    const auto lock = curator.pause();
    VaultWriter writer = curator.writer();
    const auto allowed = writer.checkKeepable(asked.page + '\n' + asked.heading + '\n' + asked.text);
    auto keeper = allowed ? SectionKeeper::open(writer, curator.isOn() ? SectionKeeper::Mode::Write
                                                                       : SectionKeeper::Mode::Propose)
                          : allowed.error();
    auto change = keeper ? writeSection(writer, *keeper, asked,
                                        origin::agent + (session.isEmpty() ? "no session" : session.simplified()))
                         : keeper.error();
    if (change && change->file.isEmpty())
        change->file = keeper->pageNamed(asked.page);
    if (!change || change->state != ChangeState::Proposed || change->patch.isEmpty())
        return change;
    change->key.clear();
    const auto id = writer.propose(*change);
    change->id = id.valueOr(0);
    emit m_parts.events.curationChanged();
    return id ? change : id.error();
}

Result<CurationState> CurationService::state()
{
    const Vault vault = m_parts.wiki.vault();
    return m_parts.store.read([&](Database &db) {
        return CurationState{m_parts.curator.status(), !ChatChoice::from(m_parts.settings).isNone(),
                             mos::countProposals(db, vault.root()), unreadSources(db, vault)};
    });
}

Result<CurationPreview> CurationService::preview()
{
    m_parts.wiki.waitUntilCurrent(QDeadlineTimer(maxPreviewWaitMs));
    const auto lock = m_parts.curator.pause();
    VaultWriter writer = m_parts.curator.writer();
    return CurationRun(writer, m_parts.curator.profiles(), SectionKeeper::Mode::Propose).preview();
}

// As an agent's section is, so that it goes when its session is forgotten.
Result<PageChange> CurationService::clip(const Scope &scope, const QString &session, const QString &page,
                                         const QString &markdown)
{
    if (!m_parts.store.read([&](Database &db) { return isOwnerOrAlias(db, scope); }).valueOr(true))
        return invalidInput(QObject::tr("That is another person's conversation, so it stays out of the wiki."));
    auto change = write(scope, session, {page, markdown});
    if (change && change->patch.isEmpty())
        return invalidInput(QObject::tr("%1 has those words already.").arg(change->file));
    const auto accepted =
        change && change->state == ChangeState::Proposed ? setState(change->id, ChangeState::Applied) : Result<>();
    return accepted ? change : accepted.error();
}

Result<qint64> CurationService::countProposals()
{
    return m_parts.store.read([&](Database &db) { return mos::countProposals(db, m_parts.wiki.vault().root()); });
}

Result<std::vector<PageChange>> CurationService::changes(bool proposed, int limit)
{
    return m_parts.store.read(
        [&](Database &db) { return pageChanges(db, m_parts.wiki.vault().root(), proposed, limit); });
}

QString CurationService::diffOf(const PageChange &change)
{
    return change.patch.asDiff(
        m_parts.store
            .read([&](Database &db) { return pageText(db, findPage(db, change.file).value_or(PageHead()).id); })
            .valueOr({}));
}

Result<> CurationService::setState(qint64 id, ChangeState state)
{
    m_parts.wiki.waitUntilCurrent();
    const auto lock = m_parts.curator.pause();
    auto done = m_parts.curator.writer().setState(id, state);
    emit m_parts.events.curationChanged();
    return done;
}

Result<std::vector<LintProblem>> CurationService::lint()
{
    m_parts.wiki.waitUntilCurrent();
    return m_parts.store.read([](Database &db) {
        Survey survey(db);
        survey.findClose(db);
        return mos::lint(db, survey);
    });
}

Result<PageChange> CurationService::planFix(const LintProblem &problem)
{
    if (problem.fixFile.isEmpty())
        return invalidInput(QObject::tr("This one has to be mended by hand."));
    VaultWriter writer = m_parts.curator.writer();
    const auto text = writer.text(problem.fixFile);
    if (!text)
        return text.error();
    const PageChange change{ChangeReason::Fix, problem.fixFile,
                            *text ? Patch::between(*text, problem.fixed(**text)) : Patch()};
    if (change.patch.isEmpty())
        return invalidInput(QObject::tr("There is nothing left to fix in %1.").arg(problem.fixFile));
    const auto allowed = writer.checkKeepable(change.patch.wholeText());
    return allowed ? Result(change) : allowed.error();
}

Result<qint64> CurationService::fix(const LintProblem &problem)
{
    const auto lock = m_parts.curator.pause();
    const auto change = planFix(problem);
    auto id = change ? m_parts.curator.writer().apply(*change) : change.error();
    emit m_parts.events.curationChanged();
    return id;
}

bool CurationService::looksLikeSource(const QString &path)
{
    return QStringList{"md",  "markdown", "txt",  "text", "rst", "org", "adoc",
                       "tex", "csv",      "html", "htm",  "pdf", "docx"}
        .contains(path.section('.', -1), Qt::CaseInsensitive);
}

Result<QString> CurationService::addSource(const QString &path)
{
    const QFileInfo source(path);
    const auto text = readSourceFile(canonicalPath(path));
    const auto bytes = text ? readFile(path) : text.error();
    if (!bytes)
        return invalidInput(source.fileName() + ": " + bytes.error().message);
    const auto lock = m_parts.wiki.lockFiles();
    const Vault vault = m_parts.wiki.vault();
    const QString wanted =
        rawFolder + stemForTitle(source.completeBaseName()) + '.' + source.suffix().toLower().replace("markdown", "md");
    if (const auto there = readFile(vault.path(wanted)); there && *there == *bytes)
        return wanted;
    const QString file = vault.freeName(wanted);
    Result<> done = m_parts.wiki.checkPresent();
    if (const auto inside = vault.checkedPath(rawFolder + "any.md"); done && !inside)
        done = inside.error();
    if (done)
        done = makeFolder(vault.path(rawFolder));
    if (done)
        done = writeFileAtomically(vault.path(file), *bytes);
    return done ? Result(file) : done.error();
}

} // namespace mos
