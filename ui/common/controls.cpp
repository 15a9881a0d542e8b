#include "ui/common/controls.h"

#include "ui/common/theme.h"

#include <QAbstractItemView>
#include <QAction>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QLayout>
#include <QPlainTextEdit>

namespace mos {
namespace {

constexpr const char *firstPercentProperty = "firstPercent";

class KeyForwarder : public QObject
{
public:
    KeyForwarder(QObject *parent, QWidget *target) : QObject(parent), m_target(target) {}

protected:
    bool eventFilter(QObject * /*watched*/, QEvent *event) override
    {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent *>(event)->key() : 0;
        if (key != Qt::Key_Up && key != Qt::Key_Down && key != Qt::Key_PageUp && key != Qt::Key_PageDown)
            return false;
        QCoreApplication::sendEvent(m_target, event);
        return true;
    }

private:
    QWidget *m_target;
};

class WindowFirst : public QObject
{
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject *watched, QEvent *event) override
    {
        bool passOn = event->type() == QEvent::Wheel;
        if (const auto *line = qobject_cast<QLineEdit *>(watched); line && event->type() == QEvent::ShortcutOverride) {
            const auto *key = static_cast<QKeyEvent *>(event);
            passOn = (key->matches(QKeySequence::Undo) && !line->isUndoAvailable()) ||
                     (key->matches(QKeySequence::Redo) && !line->isRedoAvailable());
        }
        if (passOn)
            event->ignore();
        return passOn;
    }
};

// On X11 a line of text takes Ctrl+E and Ctrl+K for Emacs's commands.
class ShortcutsFirst : public QObject
{
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject * /*watched*/, QEvent *event) override
    {
        const auto *key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent *>(event) : nullptr;
        return key && key->modifiers() == Qt::ControlModifier && (key->key() == Qt::Key_E || key->key() == Qt::Key_K);
    }
};

// Wide enough for its first choice in any language, and no wider for a long name further down.
class FilterBox : public QComboBox
{
public:
    [[nodiscard]] QSize sizeHint() const override
    {
        const QSize usual = QComboBox::sizeHint();
        const int arrow = usual.height() + theme::gap;
        return usual.expandedTo({fontMetrics().horizontalAdvance(itemText(0).left(24)) + arrow, 0});
    }
};

} // namespace

QLineEdit *makeSearchBox(const QString &accessibleName, const QString &placeholder)
{
    auto *box = new QLineEdit;
    box->setAccessibleName(accessibleName);
    box->setPlaceholderText(placeholder);
    box->setClearButtonEnabled(true);
    box->installEventFilter(new ShortcutsFirst(box));
    box->setAcceptDrops(false); // a dropped file is for the window
    box->setMinimumHeight(box->fontMetrics().height() + 14);
    box->addAction(iconFor(Glyph::Search), QLineEdit::LeadingPosition)->setText(accessibleName);
    return box;
}

QToolButton *makeIconButton(QAction *action)
{
    auto *button = new QToolButton;
    if (!action->shortcut().isEmpty())
        action->setToolTip(action->iconText() + " (" + action->shortcut().toString(QKeySequence::NativeText) + ')');
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setIconSize(QSize(1, 1) * (button->fontMetrics().height() + 4));
    button->setAccessibleName(action->iconText());
    return button;
}

QPushButton *makeActionButton(QAction *action)
{
    auto *button = new QPushButton(action->icon(), action->text().remove('&'));
    button->setEnabled(action->isEnabled());
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::enabledChanged, button, &QPushButton::setEnabled);
    QObject::connect(action, &QAction::changed, button, [=] { button->setText(action->text().remove('&')); });
    return button;
}

QToolBar *makeToolBar(const QList<QAction *> &actions)
{
    auto *bar = new QToolBar;
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->setIconSize(QSize(1, 1) * bar->fontMetrics().height());
    bar->layout()->setContentsMargins({});
    if (auto *overflow = bar->findChild<QToolButton *>()) { // the style's own arrows are black on any ground
        overflow->setToolButtonStyle(Qt::ToolButtonTextOnly);
        overflow->setText("»");
    }
    bar->addActions(actions);
    for (QAction *action : actions) {
        if (auto *button = qobject_cast<QToolButton *>(bar->widgetForAction(action))) {
            button->setAutoRaise(false);
            button->setFocusPolicy(Qt::TabFocus);
            button->setPopupMode(QToolButton::InstantPopup);
        }
    }
    return bar;
}

QAction *addKeyAction(QWidget *owner, const QString &text, const QKeySequence &key, const std::function<void()> &run)
{
    auto *action = new QAction(text, owner);
    action->setIconText(text);
    action->setShortcut(key);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    action->setAutoRepeat(false);
    if (!key.isEmpty())
        action->setToolTip(text + " (" + key.toString(QKeySequence::NativeText) + ')');
    owner->addAction(action);
    QObject::connect(action, &QAction::triggered, owner, run);
    return action;
}

QTabBar *makeTabs(const QString &accessibleName, const QStringList &titles)
{
    auto *tabs = new QTabBar;
    tabs->setAccessibleName(accessibleName);
    tabs->setDrawBase(false);
    tabs->setExpanding(false);
    tabs->setUsesScrollButtons(false);
    for (const QString &title : titles)
        tabs->addTab(title);
    return tabs;
}

void retitleTab(QTabBar *tabs, int index, const QString &title)
{
    tabs->setTabText(index, title);
    tabs->updateGeometry(); // a hidden one would keep its old width
}

QComboBox *makeFilterBox(const QString &accessibleName)
{
    auto *box = new FilterBox;
    box->setAccessibleName(accessibleName);
    box->setToolTip(accessibleName);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(8);
    return box;
}

// Entries that stay are left where they are, so that an open list does not change under the pointer.
void offerChoices(QComboBox *box, QMap<QString, QString> textByValue)
{
    for (int index = box->count() - 1; index >= 0; --index) {
        const QString value = box->itemData(index).toString();
        if (textByValue.contains(value)) {
            box->setItemText(index, textByValue.take(value));
        } else if (!value.isEmpty()) {
            if (index == box->currentIndex())
                box->setCurrentIndex(0);
            box->removeItem(index);
        }
    }
    for (auto entry = textByValue.cbegin(); entry != textByValue.cend(); ++entry)
        box->addItem(entry.value(), entry.key());
}

std::optional<QString> choiceIn(const QComboBox *box)
{
    return box->currentData().isValid() ? std::optional(box->currentData().toString()) : std::nullopt;
}

QScrollArea *makeScrollingColumn(QWidget *content)
{
    auto *area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidget(content);
    return area;
}

QSplitter *makeSplitter(const QString &name, Qt::Orientation orientation, QWidget *first, QWidget *second,
                        int firstPercent)
{
    auto *splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    splitter->setProperty(firstPercentProperty, firstPercent);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(theme::gap + 4);
    splitter->addWidget(first);
    splitter->addWidget(second);
    resetSplitter(splitter);
    return splitter;
}

void resetSplitter(QSplitter *splitter)
{
    const int percent = splitter->property(firstPercentProperty).toInt();
    splitter->setSizes({percent * 100, (100 - percent) * 100});
}

void steerListFrom(QLineEdit *box, QAbstractItemView *list)
{
    box->installEventFilter(new KeyForwarder(box, list));
}

void leaveWheelAndUndoToWindow(QWidget *control)
{
    control->setFocusPolicy(Qt::StrongFocus);
    control->installEventFilter(new WindowFirst(control));
}

QString typedText(const QPlainTextEdit &edit)
{
    return edit.document()->toRawText().replace(QChar::ParagraphSeparator, '\n').replace(QChar::LineSeparator, '\n');
}

void deleteWidgetsIn(QLayout *layout)
{
    while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)})
        delete item->widget();
}

} // namespace mos
