#include "ui/activity/usage_view.h"

#include "api/services/upkeep_service.h"
#include "base/setting_table.h"
#include "ui/common/wording.h"

namespace mos {

UsageView::UsageView(Backend &backend, Page &page)
    : ActivityView(backend, page, tr("Model Use"),
                   tr("Learning, the wiki and upkeep share one daily budget of tokens."),
                   tr("No chat model has been used."))
{
    addButton(tr("Change the Budget"),
              [&page] { emit page.navigate({.page = PageId::Settings, .text = setting::dailyTokens}); });
}

void UsageView::load()
{
    constexpr int days = 366;
    fetch([](Services &services) { return services.upkeep().modelUsage(days); },
          [this](const std::vector<std::pair<QDate, ChatUsage>> &usage) {
              std::vector<Row> rows;
              rows.reserve(usage.size());
              for (const auto &[day, used] : usage)
                  rows.push_back({day.toString(Qt::ISODate), wording::longDay(day), tr("%L1 tokens").arg(used.tokens),
                                  theme::Tone::Accent, tr("%Ln request(s)", nullptr, static_cast<int>(used.requests))});
              setRows(rows);
          });
}

} // namespace mos
