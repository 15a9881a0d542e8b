#pragma once

#include "layers/wiki/records/page_names.h"

#include <QPlainTextEdit>

class QCompleter;
class QStringListModel;

namespace mos {

// A page's Markdown, coloured, with completion of links and tags. Ctrl and a click or Enter follows a link.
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

signals:
    void linkChosen(const QString &target, const QString &heading);

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void changeEvent(QEvent *event) override;
    void showEvent(QShowEvent *event) override;

private:
    void follow(const QTextCursor &cursor);
    void offerCompletions();
    void complete(const QString &choice);

    std::shared_ptr<const PageNames> m_names = std::make_shared<const PageNames>();
    QStringListModel *m_choices;
    QCompleter *m_completer;
    int m_typedLength = 0;
    bool m_completesLink = false;
};

} // namespace mos
