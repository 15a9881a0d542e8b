#pragma once

#include "base/file_status.h"
#include "base/scope.h"
#include "layers/wiki/records/page_names.h"
#include "memory/forward.h"

namespace mos {

struct Backlink
{
    PageHead page;
    QString line; // that holds the link
};

struct PageLinks
{
    std::vector<Backlink> backlinks;
    std::vector<PageHead> related;
    QStringList broken; // its own targets that lead nowhere
};

struct ReadPage
{
    PageHead head;
    QString text; // all of it, or the section that was named
    std::vector<Backlink> backlinks;
};

struct VaultState
{
    QString root;
    std::shared_ptr<const PageNames> names;
    std::vector<FileProblem> skipped;
    QString error;
};

// Reading the wiki, as the index has it: masked, and without what was forgotten.
class WikiService
{
public:
    struct Parts
    {
        const Clock &clock;
        Store &store;
        const Indexes &indexes;
        VaultScanner &wiki;
    };

    explicit WikiService(const Parts &parts) : m_parts(parts) {}

    // By anything that a link may say, `Page#Heading` too.
    Result<ReadPage> read(const Scope &scope, const QString &name);

    // These are for the owner.
    Result<VaultState> state();
    // For each of the names that a link would find a page by, that page.
    Result<std::map<QString, PageHead>> pagesNamed(const QStringList &names);
    Result<PageLinks> linksOf(const QString &file, const PageNames &names);
    Result<std::vector<std::pair<int, int>>> linkedPairs(const PageNames &names);

private:
    Parts m_parts;
};

} // namespace mos
