// Sees that a section's table has the rows of one run and its restarts, with one meaning and no
// gap.
#pragma once

#include "io/series/table_end.hpp"
#include "plugins/support/plugin.hpp"

namespace squall {

class TableKeeper {
 public:
  explicit TableKeeper(Section section) : section_(std::move(section)) {}

  // Reads `file`, which may not be empty.
  std::string file_name() const;

  template <class File>
  void claim(File& file, Outputs& outputs) const {
    claim_for(section_, "file", [&] { file.claim(outputs, section_.name()); });
  }

  // Returns where the table ended, if this restarts a run that put the same quantities in the file.
  std::optional<TableEnd> earlier_end(const SimulationView& simulation, double last_time) const;
  void keep(const RowMark& last_row, RestartData& data) const;

  // Once rows have failed to be written, `write` and `require_no_gap` throw that error again, so
  // that no later rows or solution hide the gap. Collective.
  void write(const SimulationView& simulation, const std::function<void()>& append);
  void require_no_gap() const;

 private:
  bool means_the_same(const Config& config, const Restart& restart) const;

  Section section_;
  std::optional<Error> failure_;
};

}  // namespace squall
