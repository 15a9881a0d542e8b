#pragma once

#include "models/backend.h"

#include <QMainWindow>

namespace mos {

class Banner;
class ImportBanner;

class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    explicit MainWindow(Backend &backend);

    void bringToFront();

private:
    void openConnectDialog();

    Backend &m_backend;
    Banner *m_banner;
    ImportBanner *m_imports;
};

} // namespace mos
