#pragma once

#include "layers/facts/fact_browser.h"
#include "layers/wiki/records/page.h"
#include "ui/common/page.h"

class QVBoxLayout;

namespace mos {

// Where a fact came from and what became of it: its quotes, the facts before and after it, and its entities' pages.
// Each is a link.
class FactStory : public QWidget
{
    Q_OBJECT

public:
    FactStory();

    // `pages` are those of its entities, by name.
    void setFact(const FactDetail &detail, const std::map<QString, PageHead> &pages = {});

signals:
    void navigate(const mos::Location &location);

private:
    void addEntry(const QString &text, const QString &link, const Location &target);
    void addLink(const QString &link, const Location &target);

    QVBoxLayout *m_column;
    QStringList m_shown;
};

} // namespace mos
