#pragma once

#include "layers/fabric/records/entry.h"
#include "ui/common/banner.h"
#include "ui/common/page.h"

#include <QDialog>

class QPlainTextEdit;

namespace mos {

// Edits an entry's file as it is. It stays open until the text is saved or given up.
class EntryDialog : public QDialog
{
    Q_OBJECT

public:
    EntryDialog(Backend &backend, EntryFile file, const QString &text, QWidget *parent);

    void reject() override;

signals:
    // It has been made already, and is for the undo stack.
    void change(const mos::Change &change);

private:
    void save(bool overOthers);

    Backend &m_backend;
    EntryFile m_file;
    QString m_base;
    QPlainTextEdit *m_edit;
    Banner *m_banner;
};

} // namespace mos
