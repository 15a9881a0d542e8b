#pragma once

#include "ui/common/markdown_view.h"

namespace mos {

// A MarkdownView for a layout: as wide as it is made, and as tall as its text then is.
class MarkdownBlock : public QWidget
{
    Q_OBJECT

public:
    void setMarkdown(const QString &markdown);

protected:
    void resizeEvent(QResizeEvent * /*event*/) override { fit(); }

private:
    void fit();

    QString m_markdown;
    MarkdownView *m_view = nullptr;
};

} // namespace mos
