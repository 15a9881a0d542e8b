#pragma once

#include "models/backend.h"
#include "ui/common/label.h"

namespace mos {

// A "Test Connection" button, with what came of it beside it.
class ConnectionCheck : public QWidget
{
    Q_OBJECT

public:
    // `test` runs after the changes that were made before it, and says what it found.
    ConnectionCheck(Backend &backend, const QString &accessibleName, Result<QString> (*test)(Services &));

    // The settings have changed, so the answer is no longer about them.
    void clear();

private:
    void start();

    Backend &m_backend;
    Result<QString> (*m_test)(Services &);
    Label *m_outcome;
    bool m_testing = false;
    LatestOnly m_latest;
};

} // namespace mos
