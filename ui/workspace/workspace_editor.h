#pragma once

#include "layers/workspace/records/workspace.h"
#include "ui/common/page.h"

class QPlainTextEdit;
class QPushButton;

namespace mos {

class Label;
class Meter;

// One workspace file, with the room that is left in it. It is saved on Ctrl+S, and when the focus moves on.
class WorkspaceEditor : public QWidget
{
    Q_OBJECT

public:
    WorkspaceEditor(WorkspaceFile file, const QString &name, const QString &explanation);

    [[nodiscard]] WorkspaceFile file() const { return m_file; }
    [[nodiscard]] bool isEdited() const;
    // What the user has typed and not saved stays.
    void setStored(const QString &profile, const Result<WorkspaceText> &stored);
    void save();

signals:
    void change(const mos::Change &change);
    void editedChanged();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    // The text last sent to be saved.
    struct Sent
    {
        QString text;
        std::atomic<bool> saved = false;
    };

    [[nodiscard]] QString typed() const;
    [[nodiscard]] bool fits() const;
    void replaceText(const QString &text);
    void showRoom();

    WorkspaceFile m_file;
    QString m_name;
    QString m_profile;
    WorkspaceText m_base; // what the edit began from
    std::shared_ptr<Sent> m_sent;
    QPlainTextEdit *m_edit;
    Label *m_path;
    Label *m_room;
    Meter *m_meter;
    QPushButton *m_extra;
    QPushButton *m_revert;
    QPushButton *m_save;
};

} // namespace mos
