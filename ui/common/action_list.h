#pragma once

#include "models/value_list_model.h"
#include "ui/common/theme.h"

#include <QWidget>

#include <functional>

class QHBoxLayout;

namespace mos {

class RowList;

// Rows of two lines, under a sentence and the buttons that act on them.
class ActionList : public QWidget
{
    Q_OBJECT
public:
    struct Row
    {
        QString key; // by which it stays selected
        QString title;
        QString tag{};
        theme::Tone tone = theme::Tone::Neutral;
        QString note{};
        QString aside{};

        bool operator==(const Row &) const = default;
    };

    ActionList(const QString &name, const QString &explanation, const QString &placeholder);

    void addButton(const QString &text, const std::function<void()> &run);
    // Enabled while a row is selected for which `applies` holds.
    void addRowButton(const QString &text, const std::function<void(size_t row)> &run,
                      const std::function<bool(size_t row)> &applies = {});
    void setRows(const std::vector<Row> &rows);
    // Disables the buttons meanwhile.
    void setBusy(bool busy);

signals:
    void stateChanged();

private:
    ValueListModel<Row> *m_model;
    RowList *m_list;
    QHBoxLayout *m_buttons;
    bool m_busy = false;
};

} // namespace mos
