#pragma once

#include "base/setting_table.h"
#include "ui/common/label.h"

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPushButton;

namespace mos {

// A value as the window calls it.
QString labelOfValue(const SettingSpec &spec, const QString &value);

// The row for one setting, made from its entry in the table.
class SettingEditor : public QWidget
{
    Q_OBJECT

public:
    explicit SettingEditor(const SettingSpec &spec, QWidget *parent = nullptr);

    [[nodiscard]] const SettingSpec &spec() const { return m_spec; }

    // What is stored. Text that the user is still typing, or that was refused, stays in the box.
    void setStored(const QString &value);

signals:
    void edited(const QString &from, const QString &to);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void commit(const QString &text);
    void display(const QString &value);
    void browse();

    const SettingSpec &m_spec;
    QCheckBox *m_check = nullptr;
    QComboBox *m_choices = nullptr;
    QLineEdit *m_line = nullptr;
    QPushButton *m_reset;
    Label *m_error;
    QString m_stored;
};

} // namespace mos
