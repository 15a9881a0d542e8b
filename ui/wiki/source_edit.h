#pragma once

#include "layers/wiki/records/page_names.h"

#include <QPlainTextEdit>

class QCompleter;
class QStringListModel;

namespace mos {

// A page's Markdown, coloured, with completion of links, headings and tags. Ctrl and a click or Enter follows a link.
class SourceEdit : public QPlainTextEdit
{
    Q_OBJECT

public:
    SourceEdit();

    // Unlike typedText(), with the line separators that the file had.
    [[nodiscard]] QString text() const { return document()->toRawText().replace(QChar::ParagraphSeparator, '\n'); }
    void setNames(std::shared_ptr<const PageNames> names) { m_names = std::move(names); }
    // Another version of the same page. Only what differs is replaced, so the cursor and Undo hold.
    void changeTo(const QString &text);
    void goTo(qsizetype place);
    void offerHeadings(const QString &target, const QStringList &headings);

signals:
    void linkChosen(const QString &target, const QString &heading);
    void headingsWanted(const QString &target);
    // Pasted or dropped: a file, or with no path an image.
    void pictureGiven(const QString &path, const QImage &image);

protected:
    bool event(QEvent *event) override;
    [[nodiscard]] bool canInsertFromMimeData(const QMimeData *source) const override;
    void insertFromMimeData(const QMimeData *source) override;
    void dropEvent(QDropEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void changeEvent(QEvent *event) override;

private:
    bool editWith(const QKeyEvent &key);
    void follow(const QTextCursor &cursor);
    void offerCompletions();
    void complete(const QString &choice);

    std::shared_ptr<const PageNames> m_names = std::make_shared<const PageNames>();
    QStringListModel *m_choices;
    QCompleter *m_completer;
    std::optional<QString> m_headingsTarget; // while a link to it is being typed
    QStringList m_headings;
    int m_typedLength = 0;
    bool m_completesLink = false;
};

} // namespace mos
