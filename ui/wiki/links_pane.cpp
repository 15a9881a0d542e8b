#include "ui/wiki/links_pane.h"

#include "ui/common/card.h"
#include "ui/common/controls.h"
#include "ui/common/label.h"
#include "ui/common/link_line.h"

#include <QBoxLayout>

namespace mos {

LinksPane::LinksPane()
{
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins({});
    const QStringList headings = {tr("Backlinks"), tr("Related pages"), tr("Links that lead nowhere")};
    for (size_t index = 0; index < m_lists.size(); ++index) {
        QWidget *list = m_lists[index] = new QWidget;
        auto *lines = new QVBoxLayout(list);
        lines->setContentsMargins({});
        lines->setSpacing(3);
        lines->setAlignment(Qt::AlignTop);
        auto *card = new Card(headings[static_cast<qsizetype>(index)]);
        QScrollArea *area = makeScrollingColumn(list);
        area->viewport()->setAutoFillBackground(false);
        list->setAutoFillBackground(false);
        card->column()->addWidget(area);
        card->column()->setSpacing(4);
        row->addWidget(card, index == 0 ? 2 : 1);
    }
    setFixedHeight(fontMetrics().height() * 7);
}

void LinksPane::showLinks(const PageLinks &links)
{
    for (const QWidget *list : m_lists) {
        for (QWidget *line : list->findChildren<QWidget *>(Qt::FindDirectChildrenOnly)) {
            line->hide();
            line->deleteLater();
        }
    }
    const auto add = [this](size_t list, const QString &text, const QString &target) {
        auto *line = new LinkLine(text, list == 2 ? theme::Tone::Warning : theme::Tone::Accent);
        m_lists.at(list)->layout()->addWidget(line);
        connect(line, &LinkLine::clicked, this, [this, target] { emit linkChosen(target); });
    };
    for (const Backlink &backlink : links.backlinks)
        add(0, backlink.page.title + ": " + withoutMarkup(backlink.line), '/' + backlink.page.file);
    for (const PageHead &page : links.related)
        add(1, page.file.startsWith(rawFolder) ? page.file : page.title, '/' + page.file);
    for (const QString &target : links.broken.mid(0, 50))
        add(2, target, target);
    if (links.backlinks.empty())
        m_lists[0]->layout()->addWidget(new Label(Label::Style::Muted, tr("No page links here yet.")));
    m_lists[2]->parentWidget()->parentWidget()->parentWidget()->setVisible(!links.broken.isEmpty());
}

} // namespace mos
