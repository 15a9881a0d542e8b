#pragma once

#include "layers/wiki/records/page_names.h"

#include <QTreeWidget>

namespace mos {

// The vault's folders and pages. A folder's rows are made when it is first opened.
class PageTree : public QTreeWidget
{
    Q_OBJECT

public:
    PageTree();

    void setPages(const std::vector<PageHead> &pages);
    void showFile(const QString &file);

signals:
    void fileChosen(const QString &file);
    // A folder's path ends in a slash, and the top's is empty.
    void menuWanted(const QString &path, const QPoint &globalPosition);

protected:
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    void fill(QTreeWidgetItem *folder);

    QStringList m_files;
    QSet<QString> m_openFolders;
    bool m_isChanging = false;
};

} // namespace mos
