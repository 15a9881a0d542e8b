#pragma once

#include "api/services.h"
#include "layers/facts/records/fact.h"
#include "memory/trace.h"

namespace mos {

// What the memory has learned, used, replaced and doubted since some time.
struct Today
{
    enum Kind { Learned, Used, Replaced, Doubted };

    struct Item
    {
        RecordText record;
        QString note{};
        bool isKept = false;  // the owner has said so
        qint64 otherId = 0;   // the fact that it replaced
        qint64 passageId = 0; // in that trace
        std::shared_ptr<const Trace> trace{};
        Scope scope{};
    };

    struct Section
    {
        qint64 count = 0;
        std::vector<Item> latest{};
    };

    static Today since(Services &services, double time, int limit);

    std::array<Section, 4> sections;
};

} // namespace mos
