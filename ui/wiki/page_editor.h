#pragma once

#include "layers/wiki/wiki_editor.h"
#include "models/backend.h"
#include "ui/common/banner.h"
#include "ui/common/markdown_block.h"
#include "ui/wiki/find_bar.h"
#include "ui/wiki/source_edit.h"

class QScrollArea;

namespace mos {

// One page: its text beside its preview, saved as it is typed. If the file changes on disk meanwhile, the typed text
// goes into a file of its own, and the two stand side by side until one is chosen.
class PageEditor : public QWidget
{
    Q_OBJECT

public:
    enum class View { Read, Both, Write };

    explicit PageEditor(Backend &backend);
    ~PageEditor() override;
    Q_DISABLE_COPY_MOVE(PageEditor)

    // Saves the one that is open first. Empty closes it.
    void open(const QString &file, const QString &heading = {});
    [[nodiscard]] const QString &file() const { return m_file; }
    void save();
    // Takes in a change on disk.
    void refresh();
    void setView(View view);
    void setNames(std::shared_ptr<const PageNames> names) { m_edit->setNames(std::move(names)); }
    void openFind() { m_find->open(); }
    void startWriting() { m_edit->setFocus(); }

signals:
    void linkChosen(const QString &target, const QString &heading);
    // The text now goes into a file of its own.
    void fileChanged();
    void versionChosen(const QString &original, const QString &mine, bool keepsMine);
    void failed(const QString &message);

private:
    void showText(const Result<OpenPage> &page, const QString &heading);
    void showOtherVersion();
    void updatePreview();
    void showPanes();
    [[nodiscard]] bool isEdited() const { return m_edit->document()->isModified(); }

    Backend &m_backend;
    SourceEdit *m_edit;
    FindBar *m_find;
    Banner *m_banner;
    MarkdownBlock *m_preview;
    Label *m_previewNote;
    QScrollArea *m_previewArea;
    QWidget *m_conflict;
    QPlainTextEdit *m_theirs;
    View m_view = View::Both;
    QString m_file;
    QString m_original;                 // during a conflict
    std::shared_ptr<OpenPage> m_stored; // only the thread of ordered work looks inside
    int m_saves = 0;
    bool m_isPart = false;
    Throttle m_saveSoon{1000, [this] { save(); }};
    Throttle m_previewSoon{200, [this] { updatePreview(); }};
    LatestOnly m_latestText;
    LatestOnly m_latestPreview;
};

} // namespace mos
