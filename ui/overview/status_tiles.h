#pragma once

#include "api/services/health_service.h"
#include "ui/common/label.h"

#include <array>

namespace mos {

// Five answers to "is it working?", side by side.
class StatusTiles : public QWidget
{
    Q_OBJECT

public:
    explicit StatusTiles(QWidget *parent = nullptr);

    void setStatus(const Status &status);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    struct Tile
    {
        void set(const QString &text, const QString &below, std::optional<theme::Tone> tone = {}) const;

        QWidget *card = nullptr;
        Label *value = nullptr;
        Label *note = nullptr;
    };

    std::array<Tile, 5> m_tiles;
    int m_columns = 0;
};

} // namespace mos
