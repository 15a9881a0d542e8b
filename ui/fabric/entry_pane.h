#pragma once

#include "layers/fabric/fabric_browser.h"
#include "ui/common/card.h"
#include "ui/common/label.h"
#include "ui/common/page.h"

class QComboBox;
class QLineEdit;

namespace mos {

class MarkdownBlock;

// One entry: what it says, the fields that are often changed, and the chain that it is in.
class EntryPane : public QWidget
{
    Q_OBJECT

public:
    explicit EntryPane(const QList<QAction *> &actions);

    void showEntry(const EntryDetail &detail);
    void clear();

signals:
    void navigate(const mos::Location &location);
    void change(const mos::Change &change);

private:
    void setField(const QString &name, const QString &value, const QString &description);
    void commitAssignee();
    void showChain(const EntryDetail &detail);

    FabricEntry m_entry;
    Label *m_summary;
    Label *m_origin;
    Label *m_warning;
    QComboBox *m_status;
    QComboBox *m_value;
    QLineEdit *m_assignee;
    MarkdownBlock *m_body;
    Label *m_details;
    Label *m_path;
    Card *m_chain;
};

} // namespace mos
