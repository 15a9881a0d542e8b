#include "layers/wiki/wiki_editor.h"

#include "automation/curation/page_text.h"
#include "automation/curation/section_table.h"
#include "base/files.h"
#include "base/home.h"
#include "layers/wiki/records/attachments.h"
#include "layers/wiki/records/link_mending.h"
#include "layers/wiki/records/page_table.h"
#include "layers/wiki/records/vault_scanner.h"
#include "store/store.h"
#include "text/frontmatter.h"
#include "text/patch.h"

#include <QDir>

namespace mos {

PageMove PageMove::reversed() const
{
    PageMove back{to, from};
    for (const Edit &edit : edits)
        back.edits.push_back({edit.file == from ? to : edit.file, edit.after, edit.before});
    return back;
}

Result<Vault> WikiEditor::presentVault()
{
    const auto present = m_parts.wiki.checkPresent();
    return present ? Result(m_parts.wiki.vault()) : present.error();
}

Result<OpenPage> WikiEditor::open(const QString &file)
{
    const auto vault = presentVault();
    const auto stored = vault ? vault->read(file) : vault.error();
    if (!stored)
        return stored.error();
    return m_parts.store.read([&](Database &db) {
        return OpenPage{vault->root(), findPage(db, file).value_or(PageHead()).id, file, stored->textWithLf()};
    });
}

Result<bool> WikiEditor::save(OpenPage &page, const QString &text)
{
    auto saved = saveInVault(page, text);
    if (saved) {
        if (!page.draft.isEmpty())
            QFile::remove(std::exchange(page.draft, {}));
        return saved;
    }
    const Vault drafts(m_parts.home.draftsPath());
    if (page.draft.isEmpty())
        page.draft = drafts.path(drafts.freeName(QString(page.file).replace('/', " - ").right(70)));
    if (!makeFolder(drafts.root()) || !writeFileAtomically(page.draft, text.toUtf8()))
        return saved;
    return Error{saved.error().code,
                 saved.error().message + ' ' + QObject::tr("Your text is kept in %1.").arg(page.draft)};
}

Result<bool> WikiEditor::saveInVault(OpenPage &page, const QString &text)
{
    const Vault vault(page.root);
    const bool isIndexed = page.root == m_parts.wiki.vault().root();
    if (isIndexed && !FileStatus::of(vault.path(page.file))) {
        m_parts.wiki.waitUntilCurrent();
        if (const auto moved = m_parts.store.read([&](Database &db) { return findPage(db, page.id); }).valueOr({}))
            page.file = moved->file;
    }
    const auto lock = m_parts.wiki.lockFiles();
    if (const auto present = isIndexed ? m_parts.wiki.checkPresent() : Result<>(); !present)
        return present.error();
    const auto stored = vault.read(page.file);
    // The page keeps the editor's text as its base, so that a save which is on its way merges again.
    const auto merged = !stored                             ? std::nullopt
                        : stored->textWithLf() == page.text ? std::optional(text)
                                                            : mergedEdits(page.text, text, stored->textWithLf());
    const bool isAsSeen = stored ? merged.has_value() : stored.error().code == ErrorCode::NotFound;
    const QString target =
        isAsSeen ? page.file : vault.freeName(QObject::tr("%1 (my version)").arg(page.file.chopped(3)) + ".md");
    const bool isSaved = stored && merged == stored->textWithLf();
    if (const auto done = isSaved ? Result<>() : vault.write(target, merged.value_or(text)); !done)
        return done.error();
    if (isIndexed) // the next scan takes it in, if this cannot
        std::ignore = m_parts.wiki.read(vault, {target});
    page.id = m_parts.store.read([&](Database &db) { return findPage(db, target).value_or(PageHead()).id; }).valueOr(0);
    std::tie(page.file, page.text) = std::pair(target, text);
    return !isAsSeen;
}

Result<QString> WikiEditor::create(const QString &title, const QString &templateName, const QString &folder)
{
    const auto lock = m_parts.wiki.lockFiles();
    const auto vault = presentVault();
    if (!vault || title.trimmed().isEmpty())
        return vault ? invalidInput(QObject::tr("A page needs a title.")) : vault.error();
    const QString file =
        vault->freeName((folder.isEmpty() ? folderForType(templateName) : folder) + stemForTitle(title) + ".md");
    const QString today = localTime(m_parts.clock()).date().toString(Qt::ISODate);
    QString text = "# " + title.simplified() + "\n\n";
    if (pageTypes.contains(templateName)) {
        const QStringList fields = {frontmatterLine("title", title.simplified()),
                                    "type: " + templateName,
                                    "tags: []",
                                    "aliases: []",
                                    "status: seedling",
                                    "created: " + today,
                                    "updated: " + today};
        text = "---\n" + fields.join('\n') + "\n---\n\n" + text +
               QString::fromUtf8(readResource("wiki-templates/" + templateName + ".md"));
    }
    Result<> done = vault->write(file, text);
    if (done)
        done = m_parts.wiki.read(*vault, {file});
    return done ? Result(file) : done.error();
}

Result<QString> WikiEditor::attach(const QString &file, const QString &name, const QByteArray &bytes)
{
    const auto lock = m_parts.wiki.lockFiles();
    const auto vault = presentVault();
    return vault ? Attachments(*vault).add(file, name, bytes) : vault.error();
}

Result<PageMove> WikiEditor::planRename(const QString &file, const QString &name)
{
    m_parts.wiki.waitUntilCurrent();
    const QString to =
        QDir::cleanPath(name.trimmed().endsWith(u".md", Qt::CaseInsensitive) ? name.trimmed() : name.trimmed() + ".md");
    const auto vault = presentVault();
    if (const auto path = vault ? vault->checkedPath(to) : vault.error(); !path)
        return path.error();
    if (!PageNames::isLinkable(to))
        return invalidInput(QObject::tr("No link could lead to a name with [ ] | # ^ or ` in it."));
    return m_parts.store.read([&](Database &db) {
        std::vector<PageHead> heads = pageHeads(db);
        const PageNames before(heads);
        for (PageHead &head : heads)
            head.file = head.file == file ? to : head.file;
        const PageNames after(heads);
        const PageHead moved = findPage(db, file).value_or(PageHead{.file = file});
        QStringList files = {file};
        for (const PageHead &page : pagesLinkingTo(db, PageNames::namesOf(moved) + QStringList{PageNames::nameIn(to)}))
            files << page.file;
        files.removeDuplicates();
        files.removeIf([](const QString &each) { return each.startsWith(rawFolder); }); // sources stay as they came
        PageMove move{file, to};
        for (const QString &each : std::as_const(files)) {
            const auto stored = vault->read(each);
            if (const QString mended =
                    stored ? withLinksMended(stored->textWithLf(), each, before, after, file, to) : QString();
                stored && mended != stored->textWithLf())
                move.edits.push_back({each, stored->textWithLf(), mended});
        }
        return move;
    });
}

PageMove WikiEditor::planArchiving(const QString &file)
{
    return {file, m_parts.wiki.vault().freeName(archiveFolder + file)};
}

Result<> WikiEditor::move(const PageMove &move)
{
    const auto lock = m_parts.wiki.lockFiles();
    const auto vault = presentVault();
    if (!vault)
        return vault.error();
    for (const PageMove::Edit &edit : move.edits) {
        if (const auto stored = vault->read(edit.file); !stored || stored->textWithLf() != edit.before)
            return invalidInput(QObject::tr("%1 has changed meanwhile, so nothing was moved.").arg(edit.file));
    }
    if (auto moved = vault->move(move.from, move.to); !moved)
        return moved;

    Result<> done = m_parts.wiki.read(*vault, {move.to, move.from}); // while it reads the same, and so keeps its id
    QStringList written;
    for (const PageMove::Edit &edit : move.edits) {
        const QString &file = edit.file == move.from ? move.to : edit.file;
        const auto wrote = m_parts.store.write(Priority::Bulk, [&](Database &db) {
            followMendedLines(db, vault->root(), edit.before, edit.after);
            return vault->write(file, edit.after);
        });
        if (!wrote)
            done = Error{
                wrote.error().code,
                QObject::tr("The page was moved, but not all links to it were mended. %1").arg(wrote.error().message)};
        written << file;
    }
    const auto indexed = m_parts.wiki.read(*vault, written);
    return done ? indexed : done;
}

} // namespace mos
