#pragma once

#include "models/backend.h"

#include <QDialog>

namespace mos {

// What curation would write and propose in the vault. Accepting it is the wish to turn that on.
class CurationPreviewDialog : public QDialog
{
    Q_OBJECT

public:
    CurationPreviewDialog(Backend &backend, QWidget *parent);
};

} // namespace mos
