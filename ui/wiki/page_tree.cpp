#include "ui/wiki/page_tree.h"

#include <QContextMenuEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace mos {

namespace {

// A folder's ends in a slash.
QString pathOf(const QTreeWidgetItem *item)
{
    return item->data(0, Qt::UserRole).toString();
}

} // namespace

PageTree::PageTree()
{
    setAccessibleName(tr("Wiki pages"));
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(fontMetrics().height());
    connect(this, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem *folder) {
        m_openFolders.insert(pathOf(folder));
        fill(folder);
    });
    connect(this, &QTreeWidget::itemCollapsed, this,
            [this](const QTreeWidgetItem *folder) { m_openFolders.remove(pathOf(folder)); });
    connect(this, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem *item) {
        if (item && !m_isChanging && !pathOf(item).endsWith('/'))
            emit fileChosen(pathOf(item));
    });
}

void PageTree::contextMenuEvent(QContextMenuEvent *event)
{
    const bool isByKey = event->reason() == QContextMenuEvent::Keyboard;
    QTreeWidgetItem *item = isByKey ? currentItem() : itemAt(event->pos());
    if (item)
        setCurrentItem(item);
    emit menuWanted(item ? pathOf(item) : QString(),
                    item && isByKey ? viewport()->mapToGlobal(visualItemRect(item).center()) : event->globalPos());
}

void PageTree::setPages(const std::vector<PageHead> &pages)
{
    QStringList files;
    for (const PageHead &page : pages)
        files << page.file;
    if (std::exchange(m_files, files) == files)
        return;
    const QScopedValueRollback changing(m_isChanging, true);
    const int scrolled = verticalScrollBar()->value();
    clear();
    fill(invisibleRootItem());
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void PageTree::fill(QTreeWidgetItem *folder)
{
    if (folder->childCount() > 0)
        return;
    const QString prefix = pathOf(folder);
    std::set<std::tuple<bool, QString, QString>> children; // folders first, then by name in any case
    for (const QString &file : std::as_const(m_files)) {
        const qsizetype slash = file.indexOf('/', prefix.size());
        if (const QString path = slash < 0 ? file : file.first(slash + 1); file.startsWith(prefix))
            children.emplace(slash < 0, path.toCaseFolded(), path);
    }
    QList<QTreeWidgetItem *> items;
    for (const auto &[isPage, order, path] : children) {
        auto *item = items.emplace_back(new QTreeWidgetItem({path.sliced(prefix.size()).chopped(isPage ? 3 : 1)}));
        item->setData(0, Qt::UserRole, path);
        item->setChildIndicatorPolicy(isPage ? QTreeWidgetItem::DontShowIndicator : QTreeWidgetItem::ShowIndicator);
    }
    folder->addChildren(items);
    for (QTreeWidgetItem *item : std::as_const(items)) {
        if (m_openFolders.contains(pathOf(item)))
            item->setExpanded(true);
    }
}

void PageTree::showFile(const QString &file)
{
    if (currentItem() && pathOf(currentItem()) == file)
        return;
    const QScopedValueRollback changing(m_isChanging, true);
    const QTreeWidgetItem *folder = invisibleRootItem();
    for (int row = 0; row < folder->childCount(); ++row) {
        QTreeWidgetItem *item = folder->child(row);
        if (pathOf(item) == file)
            return setCurrentItem(item);
        if (pathOf(item).endsWith('/') && file.startsWith(pathOf(item))) {
            item->setExpanded(true);
            std::tie(folder, row) = std::pair(item, -1);
        }
    }
}

} // namespace mos
