#pragma once

#include "search/embedding_index.h"
#include "ui/common/label.h"

class QProgressBar;

namespace mos {

// How recall by meaning stands, in a sentence, with a bar while the model downloads or passages are embedded.
class EmbeddingProgress : public QWidget
{
    Q_OBJECT

public:
    explicit EmbeddingProgress(QWidget *parent = nullptr);

    void setStatus(const EmbeddingStatus &status);

    // More than the moment that a new turn takes, and not held up by a fault.
    [[nodiscard]] bool showsLongWork() const { return m_longWork; }

private:
    Label *m_text;
    QProgressBar *m_bar;
    bool m_longWork = false;
};

} // namespace mos
