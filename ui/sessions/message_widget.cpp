#include "ui/sessions/message_widget.h"

#include "ui/common/chat_markdown.h"
#include "ui/common/icons.h"
#include "ui/common/painting.h"
#include "ui/common/wording.h"
#include "ui/sessions/injection_card.h"

#include <QContextMenuEvent>
#include <QTextDocumentFragment>
#include <QToolButton>

namespace mos {
namespace {

constexpr int sideMargin = 16;
constexpr int rowGap = 6;
constexpr int bubblePadding = 9;
constexpr int widestColumnInCharacters = 125;
constexpr int cardInCharacters = 34;

QString toolSummary(const std::vector<Message> &tools)
{
    QStringList names;
    for (const Message &message : tools)
        names << message.author.left(30);
    names.removeDuplicates();
    const auto calls = static_cast<int>(std::ranges::count(tools, Role::ToolCall, &Message::role));
    const QString count =
        calls == 0 ? MessageWidget::tr("Tool output") : MessageWidget::tr("%Ln tool call(s)", nullptr, calls);
    names.removeAll(QString());
    return wording::joined({count, names.mid(0, 4).join(", ")}).replace('&', "&&");
}

} // namespace

MessageWidget::MessageWidget(ConversationRow row, bool expanded, QWidget *parent)
    : QWidget(parent), m_row(std::move(row))
{
    if (!m_row.isTools() || expanded) {
        m_text = new MarkdownView(
            chatMarkdown(m_row.markdown, m_row.role == Role::User ? Writer::Person : Writer::Model), this);
        m_text->setAccessibleName(m_row.isTools() ? tr("Tool calls") : tr("Message from %1").arg(m_row.speaker));
    }
    if (m_row.isTools()) {
        m_fold = new QToolButton(this);
        m_fold->setText(toolSummary(m_row.tools));
        m_fold->setIcon(iconFor(expanded ? Glyph::Down : Glyph::Forward));
        m_fold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        m_fold->setFont(theme::scaled(font(), 0.92));
        m_fold->setAutoRaise(true);
        connect(m_fold, &QToolButton::clicked, this, [this, expanded] { emit expansionToggled(!expanded); });
    } else if (m_row.part == 0) {
        m_more = new QToolButton(this);
        m_more->setIcon(iconFor(Glyph::More));
        m_more->setAutoRaise(true);
        m_more->setAccessibleName(tr("Message actions"));
        m_more->setToolTip(tr("Message actions"));
        connect(m_more, &QToolButton::clicked, this,
                [this] { emit menuRequested(m_more->mapToGlobal(m_more->rect().bottomLeft())); });
    }
    if (m_row.injection.traceId != 0) {
        auto *card = new InjectionCard(m_row.injection, this);
        connect(card, &InjectionCard::traceRequested, this, &MessageWidget::traceRequested);
        connect(card, &InjectionCard::itemRequested, this, &MessageWidget::itemRequested);
        m_injection = card;
    }
}

QString MessageWidget::heading() const
{
    return wording::joined({m_row.speaker.left(40), wording::moment(m_row.time)});
}

int MessageWidget::arrange(int width)
{
    if (std::exchange(m_arrangedWidth, width) == width)
        return m_height;
    const int column = std::min(width - (2 * sideMargin), fontMetrics().averageCharWidth() * widestColumnInCharacters);
    const bool byUser = m_row.role == Role::User;
    QRect area((width - column) / 2, m_row.part == 0 && !m_fold ? rowGap : 0, column, 0);

    if (m_fold) {
        m_fold->setGeometry(QRect(area.topLeft() - QPoint(4, 0), m_fold->sizeHint().boundedTo({column, 100})));
        area.moveTop(m_fold->geometry().bottom() + 3);
    } else if (m_more) {
        const int side = fontMetrics().height() + 5;
        m_more->setGeometry(byUser ? area.right() - side
                                   : area.left() +
                                         QFontMetrics(theme::scaled(font(), 0.9)).horizontalAdvance(heading()) + 6,
                            area.top(), side, side);
        m_heading = QRect(area.left(), area.top(), column - (byUser ? side + 6 : 0), side);
        area.moveTop(area.top() + side + 1);
    }
    int bottom = area.top();
    if (byUser) {
        bottom = arrangeBubble(area);
    } else if (m_text) {
        const int indent = m_fold ? sideMargin : 0;
        m_text->setGeometry(QRect(area.topLeft() + QPoint(indent, 0), m_text->fit(column - indent, false)));
        bottom = m_text->geometry().bottom() + 1;
    }
    return m_height = bottom + (m_text && (m_row.isLastPart || !byUser) ? rowGap : 0);
}

// Returns the bottom edge.
int MessageWidget::arrangeBubble(const QRect &area)
{
    const int cardWidth = std::min(fontMetrics().averageCharWidth() * cardInCharacters, area.width());
    const bool beside = area.width() >= cardWidth * 5 / 2;
    const int widest = beside ? area.width() - cardWidth - sideMargin : area.width() - sideMargin;
    const bool whole = m_row.part == 0 && m_row.isLastPart;
    const QSize text = m_text->fit(widest - (2 * bubblePadding), whole);
    const QSize bubble = text.grownBy(QMargins() + bubblePadding);
    m_bubble = QRect(QPoint(area.right() + 1 - bubble.width(), area.top()), bubble);
    m_text->setGeometry(m_bubble.marginsRemoved(QMargins() + bubblePadding));
    if (!m_injection)
        return m_bubble.bottom() + 1;
    const QPoint corner = beside ? QPoint(m_bubble.left() - theme::gap - cardWidth, area.top())
                                 : QPoint(area.right() + 1 - cardWidth, m_bubble.bottom() + 4);
    m_injection->setGeometry(QRect(corner, QSize(cardWidth, m_injection->sizeHint().height())));
    return std::max(m_bubble.bottom(), m_injection->geometry().bottom()) + 1;
}

void MessageWidget::mark(const TypedWords &typed, int current)
{
    if (m_text)
        m_text->mark(typed, current);
}

void MessageWidget::setSingledOut(bool singledOut)
{
    m_singledOut = singledOut;
    update();
}

int MessageWidget::topOfCurrentMark() const
{
    return m_text ? m_text->y() + m_text->topOfCurrentMark() : 0;
}

QString MessageWidget::selectedText() const
{
    return m_text ? m_text->textCursor().selection().toPlainText() : QString();
}

void MessageWidget::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    if (m_singledOut) {
        painter.fillRect(rect(), theme::mix(palette().base().color(), theme::searchMark(palette()), 0.14F));
        painter.fillRect(0, 0, 3, height(), theme::searchMark(palette(), true));
    }
    if (m_bubble.isValid()) {
        // The parts of a long message run on as one bubble.
        const int overhang = static_cast<int>(theme::cornerRadius) * 2;
        const QColor fill = theme::wash(palette(), theme::Tone::Accent);
        paint::card(
            painter,
            m_bubble.adjusted(0, m_row.part > 0 ? -overhang : 0, 0, m_row.isLastPart || m_injection ? 0 : overhang),
            fill, fill);
    }
    if (m_heading.isValid()) {
        paint::line(painter, m_heading, heading(), theme::scaled(font(), 0.9), theme::muted(palette()),
                    m_row.role == Role::User ? Qt::AlignRight : Qt::AlignLeft);
    }
}

void MessageWidget::contextMenuEvent(QContextMenuEvent *event)
{
    emit menuRequested(event->globalPos());
}

} // namespace mos
