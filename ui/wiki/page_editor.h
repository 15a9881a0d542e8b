#pragma once

#include "layers/wiki/wiki_editor.h"
#include "models/backend.h"
#include "ui/common/banner.h"
#include "ui/reader/page_reader.h"
#include "ui/wiki/find_bar.h"
#include "ui/wiki/source_edit.h"

namespace mos {

class ConflictView;

// One page: its text beside its preview, saved as it is typed. If the same lines change on disk meanwhile, the typed
// text goes into a file of its own, and the two stand side by side until one is chosen.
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
    void setVault(const QString &root, std::shared_ptr<const PageNames> names);
    // The outline's entry of that number.
    void goToHeading(int number);
    void openFind() { m_find->open(); }
    // At the end of the page, once its text is here.
    void startWriting();

signals:
    void linkChosen(const QString &target, const QString &heading);
    void messageChosen(const QString &session, double time);
    void outlineChanged(const QStringList &headings);
    // The text now goes into a file of its own.
    void fileChanged();
    void versionChosen(const QString &original, const QString &mine, bool keepsMine);
    void failed(const QString &message);

private:
    void showText(const Result<OpenPage> &page, const QString &heading);
    void showOtherVersion();
    void updatePreview();
    void showPanes();
    void toggleTask(qsizetype place);
    void attach(const QString &path, const QImage &image);
    void loadHeadings(const QString &target);
    [[nodiscard]] bool isEdited() const { return m_edit->document()->isModified(); }

    Backend &m_backend;
    SourceEdit *m_edit;
    FindBar *m_find;
    Banner *m_banner;
    Label *m_problem;
    PageReader *m_reader;
    ConflictView *m_conflict;
    QString m_root;
    std::shared_ptr<const PageNames> m_names = std::make_shared<const PageNames>();
    std::vector<RenderedPage::Heading> m_outline;
    QString m_wantedHeading; // for the reader, once it has the page
    bool m_startsWriting = false;
    View m_view = View::Both;
    QString m_file;
    QString m_original;                 // during a conflict
    std::shared_ptr<OpenPage> m_stored; // only the thread of ordered work looks inside
    int m_saves = 0;
    Throttle m_saveSoon{1000, [this] { save(); }};
    Throttle m_previewSoon{200, [this] { updatePreview(); }};
    LatestOnly m_latestText;
    LatestOnly m_latestPreview;
};

} // namespace mos
