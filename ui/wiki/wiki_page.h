#pragma once

#include "models/value_list_model.h"
#include "recall/search.h"
#include "ui/common/empty_state.h"
#include "ui/common/page.h"
#include "ui/common/row_list.h"
#include "ui/wiki/curation_view.h"
#include "ui/wiki/graph_pane.h"
#include "ui/wiki/links_pane.h"
#include "ui/wiki/page_editor.h"
#include "ui/wiki/page_tree.h"

class QStackedWidget;
class QStringListModel;
class QTabBar;

namespace mos {

// The vault: its tree and search, the open page, and the graph.
class WikiPage : public Page
{
    Q_OBJECT

public:
    explicit WikiPage(Backend &backend);

    [[nodiscard]] Location location() const override { return {.page = PageId::Wiki, .text = m_editor->file()}; }
    // By `text`, which is a file with any heading on a second line, or else by `item`.
    void go(const Location &location) override;
    void focusSearch() override;
    [[nodiscard]] QList<QAction *> pageActions() const { return m_actions; }
    // Copies the file into raw/, for the wiki agent.
    void addSource(const QString &path);

protected:
    void refresh() override;

private:
    void makeActions();
    QWidget *makeSidePane();
    QWidget *makeOutline();
    QWidget *makePagePane();
    void showState();
    void search();
    void open(const QString &file, const QString &heading = {});
    void follow(const QString &target, const QString &heading);
    void loadSurroundings();
    void create(const QString &title, const QString &folder = {});
    void chooseVault();
    void showTreeMenu(const QString &path, const QPoint &position);
    // `plan` runs off the GUI thread, and again for a redo.
    void move(const QString &description, const std::function<Result<std::vector<PageMove>>(WikiEditor &)> &plan);

    Backend &m_backend;
    VaultState m_vault{{}, std::make_shared<const PageNames>(), {}, {}};
    bool m_isLoaded = false;
    qint64 m_wantedId = 0;
    QList<QAction *> m_actions;
    QTabBar *m_tabs;
    QLineEdit *m_searchBox;
    PageTree *m_tree;
    ValueListModel<SearchResult> *m_results;
    RowList *m_resultList = nullptr;
    QPushButton *m_skipped;
    Label *m_path;
    Banner *m_warning;
    PageEditor *m_editor;
    LinksPane *m_links;
    GraphPane *m_graph;
    QStringListModel *m_headings;
    QWidget *m_outline = nullptr;
    CurationView *m_curation;
    QStackedWidget *m_right;
    QStackedWidget *m_stack;
    LatestOnly m_latestState;
    LatestOnly m_latestSearch;
    LatestOnly m_latestSurroundings;
};

} // namespace mos
