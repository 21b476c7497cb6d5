// The mind of an agent that runs a behaviour tree: a stalker or a roamer.
#pragma once

#include <optional>

#include "agents/stalker_state.h"
#include "agents/tree_run.h"

namespace dread::agents {

// The director decides which stage a stalker should be on, and says so in the briefing. The mind
// knows only which side of a hatch its body is on.
class StalkerMind {
 public:
  StalkerMind() = default;
  explicit StalkerMind(bool behind_hatch) : state_{.behind_hatch = behind_hatch} {}

  void step(const Tree& tree, const Briefing& briefing, AgentContext& agent,
            Trace* trace = nullptr);
  // Adds to its fear gauge. True when this fills it.
  bool burn(double amount);

  bool behind_hatch() const { return state_.behind_hatch; }
  bool afraid() const { return state_.afraid; }
  Duration overstayed() const { return state_.overstayed; }
  double fear() const { return state_.fear; }
  // In the order of the tree's flags and counters. Those past the end are 0.
  const std::vector<double>& variables() const { return state_.variables; }
  std::optional<NodeIndex> running() const { return run_.running(); }

  void persist(auto& archive) {
    archive("run", run_);
    state_.persist(archive);
  }

 private:
  void follow_hatches(AgentContext& agent);
  void heed_recall(const Briefing& briefing, const AgentContext& agent);

  TreeRun run_;
  StalkerState state_;
};

}  // namespace dread::agents
