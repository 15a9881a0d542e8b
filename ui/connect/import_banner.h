#pragma once

#include "models/import_watcher.h"
#include "ui/common/banner.h"

namespace mos {

// An import's progress with Cancel, and then what it came to.
class ImportBanner : public Banner
{
    Q_OBJECT

public:
    explicit ImportBanner(Backend &backend, QWidget *parent = nullptr);

    void start(const QString &path) { m_watcher.start(path); }

signals:
    void refused(const QString &message);

private:
    void showOutcome(const QString &file, const ImportProgress &progress);

    ImportWatcher m_watcher;
};

} // namespace mos
