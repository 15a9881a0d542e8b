#pragma once

#include "models/backend.h"
#include "recall/lesson.h"

#include <QDialog>

namespace mos {

// Pick any stored item, and see where it fell out for one trace's prompt.
class WhyNotDialog : public QDialog
{
    Q_OBJECT

public:
    WhyNotDialog(Backend &backend, const Trace &trace, QWidget *parent);

signals:
    void taught(const mos::RecordText &item, mos::Lesson::Kind kind);

private:
    LatestOnly m_latest;
};

} // namespace mos
