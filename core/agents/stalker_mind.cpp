#include "agents/stalker_mind.h"

namespace dread::agents {
namespace {

class StalkerLeaves : public Leaves {
 public:
  explicit StalkerLeaves(Turn& turn) : turn_(turn) {}

  double read(const Node& test) override {
    const TreeCondition& condition = *test.condition;
    if (condition.number != nullptr) return condition.number(turn_, test);
    return (condition.is != nullptr ? condition.is(turn_, test.word) : condition.holds(turn_)) ? 1
                                                                                               : 0;
  }
  bool unlocked(std::string_view move) override { return turn_.briefing.strength(move) > 0; }
  Status act(const Node& node, bool starting) override {
    using enum TreeAction::Backstage;
    const TreeAction& action = *node.action;
    if (turn_.mind.behind_hatch && action.backstage != runs) {
      cause_ = "it is backstage";
      return action.backstage == succeeds ? Status::success : Status::failure;
    }
    const bool order_failed = turn_.agent.orders.failed();
    const Status status = action.run(turn_, node, starting);
    cause_ = order_failed && !turn_.agent.orders.failed() ? "its order failed" : action.lacks;
    return status;
  }
  std::string_view cause() const override { return cause_; }

 private:
  Turn& turn_;
  std::string_view cause_;
};

// It has got as near as it can to a player on a ledge, and would gain nothing by coming back.
void give_up_if_cut_off(const Contact& prey, AgentContext& agent) {
  if (agent.paths.lead_to(prey.place) || agent.in_reach(prey)) return;
  if (agent.paths.nearest_to(prey.place).room == agent.body.place.room) agent.give_up_on(prey);
}

}  // namespace

void StalkerMind::step(const Tree& tree, const Briefing& briefing, AgentContext& agent,
                       Trace* trace) {
  follow_hatches(agent);
  heed_recall(briefing, agent);
  if (!state_.afraid) {
    state_.fear = std::max(state_.fear - step_seconds / seconds(agent.tuning.fear_drain), 0.0);
  }
  if (std::exchange(state_.hint_ends, briefing.hint_ends) != briefing.hint_ends ||
      briefing.hint.empty()) {
    state_.to_sweep.assign(briefing.hint.begin(), briefing.hint.end());
  }
  Turn turn{state_, briefing, agent, agent.quarry([](const Contact&) { return true; })};
  // A player in view explains whatever it has heard, other than a loud sound from elsewhere.
  if (turn.prey != nullptr && turn.prey->in_view) {
    const Lead* loud = agent.memory.loud_sound(agent.now);
    const bool elsewhere = loud != nullptr && loud->place.room != turn.prey->place.room;
    if (!elsewhere || agent.can_reach(*turn.prey)) agent.memory.dismiss_leads();
    give_up_if_cut_off(*turn.prey, agent);
  }
  const bool unwanted = !briefing.called_out && !state_.behind_hatch;
  state_.overstayed = unwanted ? state_.overstayed + step_length : 0ms;
  // A feint ends when the director calls it back, or it would come out again without its rest.
  if (!briefing.called_out) state_.feint_at.reset();
  if (unwanted && briefing.lenient) {
    // It never forgets a hiding spot that it has seen someone get into.
    for (Contact& contact : agent.memory.contacts()) {
      if (contact.hiding_spot.empty()) contact.lost = false;
    }
  }
  const bool vanishes = unwanted && briefing.vanishes && turn.prey == nullptr;
  if (vanishes || state_.overstayed >= agent.tuning.withdraw) {
    run_.interrupt();
    use_hatch(turn, OrderKind::enter_hatch, agent.body.place.room);
    return;
  }
  StalkerLeaves leaves(turn);
  state_.variables.resize(tree.variables.size());
  run_.tick(tree, leaves, agent.now, agent.random, trace);
  state_.was_watched = agent.body.watched;
  state_.facts_were = agent.body.facts;
}

// This is outside the tree, because another branch may be running by the time that it is through.
void StalkerMind::follow_hatches(AgentContext& agent) {
  bool behind = state_.behind_hatch;
  if (const Order* done = agent.orders.finished(); done != nullptr && uses_hatch(done->kind)) {
    behind = done->kind == OrderKind::enter_hatch;
  } else if (agent.orders.runs(OrderKind::enter_hatch) ||
             agent.orders.runs(OrderKind::leave_hatch)) {
    state_.used_hatch = agent.now;
  } else if (agent.body.backstage && agent.now - state_.used_hatch >= time_to_comply) {
    behind = *agent.body.backstage;
  }
  if (behind == std::exchange(state_.behind_hatch, behind)) return;
  state_.used_hatch = agent.now;
  if (!behind) {
    state_.feint_at.reset();
    return;
  }
  if (std::exchange(state_.afraid, false)) {
    state_.fled = agent.now;
    state_.fear = 0;
    state_.feint_at.reset();
  }
  if (!state_.feint_at) agent.memory = {};
}

// A branch that has begun does not test its `when` again, and its order to come out may be waiting
// for its turn or for a second try. If the director changes its mind meanwhile, the tree must
// choose afresh.
void StalkerMind::heed_recall(const Briefing& briefing, const AgentContext& agent) {
  const bool invited =
      briefing.called_out || briefing.trap || agent.orders.runs(OrderKind::leave_hatch);
  if (std::exchange(state_.invited, invited) && !invited && state_.behind_hatch) run_.interrupt();
}

bool StalkerMind::burn(double amount) {
  if (state_.afraid || state_.behind_hatch) return false;
  state_.fear = clamp01(state_.fear + amount);
  state_.afraid = state_.fear >= 1;
  return state_.afraid;
}

}  // namespace dread::agents
