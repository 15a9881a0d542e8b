#include "ui/window/change_stack.h"

namespace mos {

class ChangeStack::Command : public QUndoCommand
{
public:
    Command(ChangeStack &stack, Change change)
        : QUndoCommand(change.description), m_stack(stack), m_change(std::move(change))
    {}

    void redo() override { run(m_change.apply, &ChangeStack::applied); }
    void undo() override { run(m_change.revert, &ChangeStack::reverted); }

private:
    void run(const std::function<Result<>(Services &)> &work, void (ChangeStack::*signal)(const QString &))
    {
        m_stack.m_backend.runInOrder(&m_stack, work, [stack = &m_stack, signal, text = text()](const Result<> &done) {
            if (done)
                return emit(stack->*signal)(text);
            stack->clear(); // what is left on it no longer describes the store
            emit stack->failed(done.error().message);
        });
    }

    ChangeStack &m_stack;
    Change m_change;
};

void ChangeStack::make(const Change &change)
{
    push(new Command(*this, change));
}

} // namespace mos
