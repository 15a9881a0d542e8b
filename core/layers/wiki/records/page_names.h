#pragma once

#include "layers/wiki/records/page.h"

#include <QHash>

namespace mos {

// Where links lead, as in Obsidian: by path, else by name, else by alias or title, in any case.
class PageNames
{
public:
    explicit PageNames(std::vector<PageHead> pages = {});

    // Of several with one name, that in the linking page's folder, or else the nearest to the top. Null if none.
    [[nodiscard]] const PageHead *resolve(const QString &fromFile, const QString &target) const;
    // The shortest target that leads there from any page.
    [[nodiscard]] QString targetFor(const PageHead &page) const;
    [[nodiscard]] const std::vector<PageHead> &pages() const { return m_pages; }

    // A target's last part, in lower case and without .md.
    static QString nameIn(const QString &target);
    // Those by which a link may lead to the page.
    static QStringList namesOf(const PageHead &page);
    // Whether it names a picture or some other file that is no page.
    static bool isAttachment(const QString &target);
    // Whether the name has none of the characters that a link cannot hold.
    static bool isLinkable(const QString &file);

private:
    std::vector<PageHead> m_pages;
    QMultiHash<QString, size_t> m_byName;
};

} // namespace mos
