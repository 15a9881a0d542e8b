#include "automation/curation/section_keeper.h"

#include "automation/curation/forgotten_copies.h"
#include "automation/curation/page_text.h"
#include "layers/wiki/records/page_table.h"

namespace mos {

namespace {

ChangeReason reasonFor(SectionKind kind)
{
    switch (kind) {
    case SectionKind::Agent:
        return ChangeReason::Agent;
    case SectionKind::Related:
        return ChangeReason::Links;
    case SectionKind::List:
        return ChangeReason::List;
    default:
        return ChangeReason::Section;
    }
}

bool has(const std::vector<qint64> &hashes, const QString &line)
{
    return std::ranges::find(hashes, lineHash(line)) != hashes.end();
}

} // namespace

Result<SectionKeeper> SectionKeeper::open(VaultWriter &writer, Mode mode)
{
    return writer.store().read([&](Database &db) {
        SectionKeeper keeper(writer, mode);
        keeper.m_written = writtenSections(db, writer.vault().root());
        keeper.m_places = placesOfSections(db, keeper.m_written);
        std::vector<PageHead> heads = pageHeads(db);
        std::erase_if(heads, [](const PageHead &head) { return !head.isArticle(); });
        keeper.m_names = PageNames(std::move(heads));
        return keeper;
    });
}

QString SectionKeeper::pageNamed(const QString &title) const
{
    const PageHead *page = m_names.resolve({}, title);
    return page ? page->file : m_made.value(title.toCaseFolded());
}

QString SectionKeeper::placeOf(const QString &key) const
{
    const QString file = m_places.value(key);
    if (m_mode != Mode::Retract)
        return file.startsWith(archiveFolder) ? QString() : file;
    // The index has lost a page whose name was forgotten.
    return file.isEmpty() && m_written.contains(key) ? m_written.at(key).file : file;
}

Result<PageChange> SectionKeeper::keep(Contribution contribution)
{
    if (!m_writer.checkKeepable(contribution.summary + '\n' + contribution.lines.join('\n'))) {
        contribution.lines.removeIf([&](const QString &line) { return !m_writer.checkKeepable(line); });
        if (!m_writer.checkKeepable(contribution.summary))
            contribution.summary.clear();
    }
    const QString &key = contribution.key;
    const QString file = placeOf(key);
    const auto known = m_written.find(key);
    if (file.isEmpty()) { // what a person took out stays out, unless an agent is asked for it again
        const bool isNew = known == m_written.end() || contribution.kind == SectionKind::Agent;
        return isNew && m_mode != Mode::Retract && !m_places.contains(key) ? add(contribution) : PageChange();
    }
    const QString text = m_writer.text(file).valueOr({}).value_or(QString());
    const auto section = MarkedSection::find(text, key);
    if (!section)
        return PageChange();
    const QStringList wanted = sectionLines(contribution, withSectionLines(text, *section, {}));
    WrittenSection was{key, contribution.kind, contribution.origin, file, m_writer.now()};
    if (known != m_written.end()) {
        was.lines = known->second.lines;
        // Hashes miss a change of indentation, which only an agent makes.
        const bool isAsItWas =
            was.lines == hashesOf(wanted) && (was.kind != SectionKind::Agent || section->lines == wanted);
        auto change = isAsItWas ? PageChange() : rewrite(was, text, wanted);
        if (change && change->state == ChangeState::Applied && was.kind == SectionKind::Agent)
            std::ignore = m_writer.store().write(
                Priority::Bulk, [&](Database &db) { eraseContributors(db, m_writer.vault().root(), key); });
        return change;
    }
    // Another home made it, or its removal was undone, so nothing tells its lines from a person's.
    was.lines = hashesOf(wanted);
    if (was.lines == hashesOf(section->lines))
        return commit({.file = file}, was);
    return PageChange{reasonFor(was.kind), file, Patch::between(text, withSectionLines(text, *section, wanted)),
                      was.origin, key};
}

Result<PageChange> SectionKeeper::add(const Contribution &contribution)
{
    QString file = contribution.file.isEmpty() ? pageNamed(contribution.title) : contribution.file;
    if (file.isEmpty())
        file = m_writer.vault().freeName(folderForType(contribution.type) + stemForTitle(contribution.title) + ".md");
    const auto before = m_writer.text(file);
    if (!before || !m_writer.checkKeepable(file + '\n' + contribution.title + '\n' + contribution.origin))
        return before ? Result(PageChange()) : before.error();
    const QString text = before->value_or(newPageText(contribution, m_writer.today()));
    const MarkedSection section{contribution.kind, contribution.key, sectionLines(contribution, text)};
    const QString after = withChangeNoted(withSectionAdded(text, section), contribution.origin, true, m_writer.today());
    const PageChange change{*before || contribution.kind == SectionKind::List ? reasonFor(section.kind)
                                                                              : ChangeReason::Page,
                            file, Patch::between(*before, after), contribution.origin, section.key};
    if (m_mode == Mode::Propose || !isGenerated(text))
        return change;
    m_made.insert(contribution.title.toCaseFolded(), file);
    const double time = timeOfOrigin(contribution.origin, section.lines.join('\n'), m_writer.now());
    return commit(change, {section.key, section.kind, contribution.origin, file, time, hashesOf(section.lines)});
}

Result<PageChange> SectionKeeper::rewrite(const WrittenSection &was, const QString &text, const QStringList &wanted)
{
    const MarkedSection section = MarkedSection::find(text, was.key).value_or(MarkedSection());
    const MergedLines merged(was.lines, section.lines, wanted);
    FileText after = withSectionLines(text, section, merged.lines);
    if (after != text)
        after = withChangeNoted(*after, was.origin, !wanted.isEmpty(), m_writer.today());
    QStringList ended;
    const auto isAllOurs = [this](const MarkedSection &other) {
        return m_written.contains(other.key) && std::ranges::all_of(other.lines, [&](const QString &line) {
                   return line.trimmed().isEmpty() || has(m_written.at(other.key).lines, line);
               });
    };
    if (wanted.isEmpty() && isGenerated(*after) && isHollow(*after) && was.kind != SectionKind::Related &&
        std::ranges::all_of(MarkedSection::allIn(*after), isAllOurs)) {
        for (const MarkedSection &other : MarkedSection::allIn(*after))
            ended << other.key;
        after.reset();
    }
    const bool isRemoval = wanted.isEmpty() && reasonFor(was.kind) == ChangeReason::Section;
    const PageChange change{isRemoval ? ChangeReason::Removal : reasonFor(was.kind), was.file,
                            Patch::between(text, after), was.origin};
    if (m_mode == Mode::Propose)
        return change;
    WrittenSection now = was;
    now.lines = hashesOf(wanted);
    auto made = commit(change, now, ended);

    const auto kept = MarkedSection::find(after.value_or(QString()), was.key);
    if (made && kept && !merged.stale.isEmpty() && m_mode == Mode::Write) {
        QStringList lines = kept->lines;
        lines.removeIf([&](const QString &line) { return merged.stale.contains(line); });
        std::ignore = m_writer.propose(
            {ChangeReason::Stale, was.file, Patch::between(after, withSectionLines(*after, *kept, lines)), was.origin});
    }
    return made;
}

Result<PageChange> SectionKeeper::commit(PageChange change, const WrittenSection &section, const QStringList &ended)
{
    const QString &vault = m_writer.vault().root();
    const QStringList gone = section.lines.empty() ? ended + QStringList(section.key) : ended;
    const auto record = [&](Database &db) {
        if (m_mode == Mode::Retract && m_written.contains(section.key)) {
            std::vector<qint64> lost = m_written.at(section.key).lines;
            std::erase_if(lost, [&](qint64 hash) { return std::ranges::count(section.lines, hash) > 0; });
            noteRetracted(db, section.key, lost, m_writer.now());
        }
        storeSection(db, vault, section);
        for (const QString &key : gone)
            eraseSection(db, vault, key);
    };
    change.key.clear();
    change.state = ChangeState::Applied;
    Result<> done;
    if (change.patch.isEmpty()) {
        done = m_writer.store().write(Priority::Bulk, record);
    } else if (m_mode == Mode::Retract) {
        done = m_writer.applyUnrecorded(change, record);
    } else {
        const auto id = m_writer.apply(change, record);
        change.id = id.valueOr(0);
        done = id ? Result<>() : id.error();
    }
    if (!done)
        return done.error();
    m_written[section.key] = section;
    m_places[section.key] = section.file;
    for (const QString &key : gone) {
        m_written.erase(key);
        m_places.remove(key);
    }
    return change;
}

Result<> SectionKeeper::remove(const QString &key)
{
    return removeLines(key, [](const QString &) { return true; });
}

Result<> SectionKeeper::removeLines(const QString &key, const std::function<bool(const QString &)> &matches)
{
    if (!m_written.contains(key))
        return {};
    WrittenSection was = m_written.at(key);
    was.file = placeOf(key);
    const auto text = was.file.isEmpty() ? FileText() : m_writer.text(was.file);
    const auto section = MarkedSection::find(text.valueOr({}).value_or(QString()), key);
    if (!section)
        return text ? Result<>() : text.error();
    QStringList wanted = section->lines;
    wanted.removeIf([&](const QString &line) { return !line.trimmed().isEmpty() && !has(was.lines, line); });
    if (wanted.removeIf([&](const QString &line) { return !line.trimmed().isEmpty() && matches(line); }) == 0 &&
        !hashesOf(wanted).empty())
        return {};
    const bool saysNothing =
        std::ranges::all_of(wanted, [](const QString &line) { return line.isEmpty() || line.startsWith(u"## "); });
    const auto done = rewrite(was, **text, saysNothing ? QStringList() : wanted);
    return done ? Result<>() : done.error();
}

Result<PageChange> SectionKeeper::replace(const QString &file, const QString &old, const QString &fresh,
                                          const QString &origin)
{
    const auto stored = m_writer.text(file);
    if (!stored)
        return stored.error();
    const QString text = stored->value_or(QString());
    // Else the answer would tell whether a guess at a secret is right.
    const QString indexed =
        m_writer.store()
            .read([&](Database &db) { return pageText(db, findPage(db, file).value_or(PageHead()).id); })
            .valueOr({});
    if (indexed.count(old) != 1 || !text.contains(old))
        return invalidInput(QObject::tr("replaces must be words that %1 has exactly once.").arg(file));
    const qsizetype at = text.indexOf(old);
    const PageChange change{ChangeReason::Agent, file,
                            Patch::between(text, QString(text).replace(at, old.size(), fresh)), origin};
    for (const MarkedSection &section : MarkedSection::allIn(text)) {
        const auto known = m_written.find(section.key);
        if (m_mode != Mode::Write || section.kind != SectionKind::Agent || known == m_written.end() ||
            at < section.begin || at + old.size() > section.end)
            continue;
        WrittenSection now = known->second;
        const QStringList removed = change.patch.reversed().addedText().split('\n');
        if (!std::ranges::all_of(removed, [&](const QString &line) { return line.isEmpty() || has(now.lines, line); }))
            continue;
        std::erase_if(now.lines,
                      [gone = hashesOf(removed)](qint64 hash) { return std::ranges::count(gone, hash) > 0; });
        std::ranges::copy(hashesOf(change.patch.addedText().split('\n')), std::back_inserter(now.lines));
        now.file = file;
        const auto noted = m_writer.store().write(Priority::Bulk, [&](Database &db) {
            storeContributor(db, m_writer.vault().root(), now, origin, m_writer.now(), hashesOf(removed),
                             hashesOf(change.patch.addedText().split('\n')));
        });
        return noted ? commit(change, now) : noted.error();
    }
    return change;
}

} // namespace mos
