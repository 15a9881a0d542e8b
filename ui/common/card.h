#pragma once

#include <QWidget>

class QVBoxLayout;

namespace mos {

// A rounded panel with a column in it.
class Card : public QWidget
{
    Q_OBJECT

public:
    explicit Card(const QString &heading = {}, QWidget *beside = nullptr);

    [[nodiscard]] QVBoxLayout *column() const { return m_column; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QVBoxLayout *m_column;
};

} // namespace mos
