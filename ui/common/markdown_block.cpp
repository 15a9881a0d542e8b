#include "ui/common/markdown_block.h"

namespace mos {

void MarkdownBlock::setMarkdown(const QString &markdown)
{
    if (std::exchange(m_markdown, markdown) == markdown && m_view) // a selection in it stays
        return;
    delete m_view;
    m_view = new MarkdownView(markdown, this);
    m_view->show();
    fit();
}

void MarkdownBlock::fit()
{
    if (!m_view)
        return;
    m_view->resize(m_view->fit(width(), false));
    setFixedHeight(m_view->height());
}

} // namespace mos
