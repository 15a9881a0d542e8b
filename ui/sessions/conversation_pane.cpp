#include "ui/sessions/conversation_pane.h"

#include "layers/facts/fact_curator.h"
#include "ui/common/controls.h"
#include "ui/common/forget_dialog.h"
#include "ui/common/stored_change.h"
#include "ui/common/wording.h"
#include "ui/sessions/clipping.h"
#include "ui/sessions/session_rows.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QFileDialog>
#include <QMenu>
#include <QPushButton>
#include <QStandardPaths>

namespace mos {

ConversationPane::ConversationPane(Backend &backend, QWidget *parent)
    : QWidget(parent), m_backend(backend), m_model(new ConversationModel(backend, this)),
      m_view(new ConversationView(m_model)), m_title(new Label(Label::Style::Heading)),
      m_facts(new Label(Label::Style::Muted)),
      m_newMessages(new QPushButton(iconFor(Glyph::Down), tr("New messages"), m_view)),
      m_pause(new CaptureSwitch(backend, tr("Pause Capture for This Session"), this)),
      m_export(new QAction(iconFor(Glyph::Export), tr("&Export Session as Markdown…"), this)),
      m_forget(new QAction(iconFor(Glyph::Forget), tr("&Forget Session for Good…"), this))
{
    m_export->setShortcut(QKeySequence(tr("Ctrl+E")));
    m_pause->setIconText(tr("Pause"));
    m_export->setIconText(tr("Export"));
    m_forget->setIconText(tr("Forget…"));
    m_newMessages->hide();
    auto *names = new QVBoxLayout;
    names->setSpacing(2);
    names->addWidget(m_title->elided());
    names->addWidget(m_facts->elided()->selectable());
    auto *heading = new QHBoxLayout;
    heading->addLayout(names, 1);
    for (QAction *action : sessionActions()) {
        QToolButton *button = makeIconButton(action);
        button->setAccessibleName(action->text().remove('&'));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        heading->addWidget(button);
    }
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(theme::gap);
    layout->addLayout(heading);
    layout->addWidget(m_view, 1);

    connect(m_pause, &CaptureSwitch::failed, this, &ConversationPane::failed);
    connect(m_export, &QAction::triggered, this, &ConversationPane::exportMarkdown);
    connect(m_forget, &QAction::triggered, this,
            [this] { forget({.scope = m_model->session().header.scope, .session = m_model->session().header.name}); });
    connect(m_model, &ConversationModel::opened, this, &ConversationPane::showOpened);
    connect(m_model, &ConversationModel::refreshed, this, &ConversationPane::showHeading);
    connect(m_model, &ConversationModel::hitsChanged, this, &ConversationPane::showHits);
    connect(m_model, &ConversationModel::failed, this, &ConversationPane::failed);
    connect(m_model, &ConversationModel::rowsInserted, this,
            [this] { m_newMessages->setVisible(!m_view->showsEnd()); });
    connect(m_newMessages, &QPushButton::clicked, m_view, &ConversationView::scrollToEnd);
    connect(m_view, &ConversationView::scrolled, this, [this] {
        if (m_view->showsEnd())
            m_newMessages->hide();
    });
    connect(m_view, &ConversationView::menuRequested, this, &ConversationPane::showMessageMenu);
    connect(m_view, &ConversationView::traceRequested, this,
            [this](qint64 id) { emit navigate({PageId::Traces, id}); });
    connect(m_view, &ConversationView::itemRequested, this,
            [this](Source source, qint64 id) { emit navigate(Location::ofRecord(source, id)); });
    showHeading();
}

void ConversationPane::open(qint64 sessionId, qint64 messageId)
{
    m_sessionId = sessionId;
    m_wantedMessage = messageId;
    m_openingStep = 1;
    m_model->open(sessionId);
}

void ConversationPane::openAtHit(qint64 sessionId, int direction)
{
    open(sessionId);
    m_openingStep = direction;
}

void ConversationPane::showOpened()
{
    m_sessionId = m_model->session().id;
    m_hit = -1;
    const int wanted = m_model->rowOf(m_wantedMessage);
    m_pendingStep = wanted < 0 ? m_openingStep : 0;
    if (wanted >= 0)
        m_view->reveal(wanted);
    else
        m_view->scrollToEnd();
    showHeading();
}

void ConversationPane::showHeading()
{
    const Session &session = m_model->session();

    if (isOpen())
        m_pause->follow(session.header.name);
    const QString opening = m_model->rowCount() > 0 ? m_model->at(0).markdown.left(200) : QString();
    m_title->setText((session.header.title.isEmpty() ? opening : session.header.title).simplified());
    m_facts->setText(isOpen() ? wording::joined({wording::moment(session.startedAt),
                                                 originOf(session, m_model->projects()), session.header.name})
                              : QString());

    emit stateChanged();
}

void ConversationPane::find(const QString &text)
{
    m_hit = -1;
    m_pendingStep = 1;
    m_view->setTyped(TypedWords(text));
    m_model->find(text);
}

void ConversationPane::showHits()
{
    m_hit = std::min(m_hit, static_cast<int>(m_model->hits().size()) - 1);
    if (const int direction = std::exchange(m_pendingStep, 0); direction != 0) {
        m_hit = direction > 0 ? -1 : static_cast<int>(m_model->hits().size());
        stepHit(direction);
    }
    emit stateChanged();
}

bool ConversationPane::stepHit(int direction)
{
    const auto &hits = m_model->hits();
    const int next = m_hit + direction;
    if (next < 0 || next >= std::ssize(hits))
        return false;
    m_hit = next;
    const auto [row, mark] = hits[static_cast<size_t>(next)];
    m_view->reveal(row, mark);
    emit stateChanged();
    return true;
}

QString ConversationPane::hitText() const
{
    const auto count = static_cast<int>(m_model->hits().size());
    if (count == 0)
        return {};
    return m_hit < 0 ? tr("%Ln hit(s)", nullptr, count) : tr("%L1 of %L2").arg(m_hit + 1).arg(count);
}

qint64 ConversationPane::messageInSight() const
{
    return m_view->showsEnd() || m_model->rowCount() == 0 ? 0 : m_model->at(m_view->rowBeingRead()).messageId;
}

void ConversationPane::showMessageMenu(int row, const QString &selectedText, const QPoint &position)
{
    const ConversationRow &shown = m_model->at(row);
    const auto copying = [](const QString &text) { return [text] { QApplication::clipboard()->setText(text); }; };
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (!selectedText.isEmpty())
        menu->addAction(tr("&Copy"), this, copying(selectedText));
    menu->addAction(tr("Copy &Message"), this, copying(m_model->wholeMessage(row)));
    menu->addSeparator();
    const QString words = selectedText.trimmed().isEmpty() ? m_model->wholeMessage(row) : selectedText;
    menu->addAction(iconFor(Glyph::Facts), tr("&Remember This"), this, [this, words, id = shown.messageId] {
        emit change(
            storedChange(tr("It is a fact now"), [=](FactCurator &curator) { return curator.remember(id, words); }));
    });
    const Clipping clipping{words, shown.speaker, m_model->session().header.scope, m_model->session().header.name,
                            shown.time};
    menu->addAction(iconFor(Glyph::Wiki), tr("Save to &Wiki…"), this, [this, clipping] {
        askWhereToClip(m_backend, this, clipping, m_model->session().header.title,
                       [this](const Change &made) { emit change(made); });
    });
    if (const qint64 id = shown.injection.traceId; id != 0)
        menu->addAction(iconFor(Glyph::Traces), tr("Show &Trace"), this,
                        [this, id] { emit navigate({PageId::Traces, id}); });
    menu->addSeparator();
    const ForgetRequest request{.scope = m_model->session().header.scope, .messageId = shown.messageId};
    menu->addAction(iconFor(Glyph::Forget), tr("&Forget This Turn for Good…"), this,
                    [this, request] { forget(request); });
    menu->popup(position);
}

void ConversationPane::exportMarkdown()
{
    static const QRegularExpression unsafe(R"([^\p{L}\p{N} _-]+)");
    const SessionHeader &header = m_model->session().header;
    const QString name =
        (header.title.isEmpty() ? header.name : header.title).left(60).replace(unsafe, " ").simplified();
    auto *picker =
        new QFileDialog(this, tr("Export Session"), QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation),
                        tr("Markdown (*.md)"));
    picker->setAttribute(Qt::WA_DeleteOnClose);
    picker->setAcceptMode(QFileDialog::AcceptSave);
    picker->setDefaultSuffix("md");
    picker->selectFile(name + ".md");
    connect(picker, &QFileDialog::fileSelected, this, [this, id = m_model->session().id](const QString &path) {
        m_backend.run(
            this, [id, path](Services &services) { return services.browse().exportMarkdown(id, path); },
            [this, path](const Result<> &written) {
                emit written ? informed(tr("Exported to %1.").arg(path)) : failed(written.error().message);
            });
    });
    picker->open();
}

void ConversationPane::forget(const ForgetRequest &request)
{
    auto *dialog = new ForgetDialog(m_backend, request, window());
    connect(dialog, &ForgetDialog::forgotten, this, &ConversationPane::informed);
    dialog->open();
}

void ConversationPane::resizeEvent(QResizeEvent *event)
{
    QWidget::resizeEvent(event);
    const QSize size = m_newMessages->sizeHint();
    m_newMessages->setGeometry(QRect(
        QPoint((m_view->width() - size.width()) / 2, m_view->height() - size.height() - theme::pageMargin), size));
}

} // namespace mos
