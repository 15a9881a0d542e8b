#pragma once

#include "models/about_me.h"
#include "models/value_list_model.h"
#include "ui/common/page.h"

class QLineEdit;
class QMenu;

namespace mos {

class RowList;

// The lines of About Me, each with its source, to be changed where they stand.
class LineList : public QWidget
{
    Q_OBJECT

public:
    LineList();

    void setLines(const AboutMe::Subject &subject, std::vector<AboutMe::Line> lines);
    void offerProjects(const QStringList &names) { m_projects = names; }

signals:
    void change(const mos::Change &change);
    void navigate(const mos::Location &location);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    [[nodiscard]] const AboutMe::Line *current() const;
    void showActions();
    void changeFact(const QString &description, const std::function<void(Fact &)> &edit);
    void beginEdit();
    void finishEdit();
    void fillMoveMenu();
    void showSource();

    AboutMe::Subject m_subject;
    QStringList m_projects;
    ValueListModel<AboutMe::Line> *m_model;
    RowList *m_list;
    QLineEdit *m_editor;
    std::optional<AboutMe::Line> m_edited;
    QMenu *m_moveMenu;
    QAction *m_edit;
    QAction *m_pin;
    QAction *m_hide;
    QAction *m_move;
    QAction *m_source;
};

} // namespace mos
