#pragma once

#include "models/backend.h"

#include <QDialog>

class QListWidget;

namespace mos {

class PageNames;
class PageReader;

// The manual, which is built into the program.
class ManualDialog : public QDialog
{
    Q_OBJECT

public:
    ManualDialog(Backend &backend, QWidget *parent);

private:
    void showChapter(const QString &file, const QString &heading);

    Backend &m_backend;
    std::shared_ptr<const PageNames> m_names;
    QListWidget *m_chapters;
    PageReader *m_reader;
    LatestOnly m_latest;
};

} // namespace mos
