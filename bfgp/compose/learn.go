package compose

import (
	"fmt"
	"slices"

	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/state"
	"bfgp/internal/planning/subgoal"
	"bfgp/pointers"
	"bfgp/ram"
)

// teacherOf returns nil if nothing may or can be learned from a trial.
func (s *search) teacherOf(t *trial) *teacher {
	if t.teaches && !t.grounded {
		t.teacher = s.newTeacher(t.Instance)
		t.grounded = s.ctx.Err() == nil
	}
	return t.teacher
}

// learnInitialRules stocks the library by solving a few small examples goal by goal, forward and backward.
func (s *search) learnInitialRules() {
	if s.stocked {
		return
	}
	for _, t := range spread(prefix(s.teachingExamples(), initialPool), initialExamples) {
		if s.stopped() {
			return
		}
		teacher := s.teacherOf(t)
		if teacher == nil {
			continue
		}
		forward := spread(teacher.openGoals(nil), initialGoals)
		backward := slices.Clone(forward)
		slices.Reverse(backward)
		if _, tooHard := s.learnGoalByGoal(teacher, forward, backward); tooHard && s.covered {
			break // the larger ones are harder still
		}
	}
	s.stocked = !s.stopped()
}

// learnGoalByGoal returns the rule for each goal of each order, which is nil where its plan
// makes none. It also reports whether some goal took more than the effort for one.
func (s *search) learnGoalByGoal(t *teacher, orders ...[]state.Literal) (rules []*rule, tooHard bool) {
	plans := make([][]subgoal.Result, len(orders))
	s.parallel(len(orders), func(i int) { plans[i] = t.planInTurn(s.ctx, orders[i], s.covered) })
	for i, goals := range orders {
		var taken []pointers.Action
		for k, found := range plans[i] {
			s.work += found.Work
			tooHard = tooHard || found.Stop == stop.OutOfEffort
			if len(found.Plan) > 0 {
				rules = append(rules, s.learn(t.causalLinks(taken, found.Plan, goals[k])))
			}
			taken = extended(taken, found)
		}
	}
	return rules, tooHard
}

// addRuleWhereStuck learns rules for the states in which the policy gets stuck, and adds the best.
func (s *search) addRuleWhereStuck() bool {
	failing := slices.DeleteFunc(s.failing(), func(i int) bool { return !s.trials[i].teaches })
	failing = slices.Concat(prefix(failing, 1), spread(prefix(failing, stuckPool), stuckExamples))
	for _, i := range slices.Compact(failing) {
		var policies []policy
		for _, r := range s.rulesWhereStuck(s.trials[i], s.best.program) {
			policies = append(policies, s.best.adding(r), s.best.inserting(len(s.best.rules), r), s.best.inserting(0, r))
		}
		if s.adoptBest(policies) || s.adoptBest(s.extensions(s.trials[i])) {
			return true
		}
	}
	return false
}

// extensions adds one rule after another for a trial, since a rule may undo as many goals as it reaches.
func (s *search) extensions(t *trial) []policy {
	var policies []policy
	for c := s.best; c.program != nil && len(policies) < rulesInTurn; {
		rules := slices.DeleteFunc(s.rulesWhereStuck(t, c.program), func(r *rule) bool { return slices.Contains(c.rules, r) })
		if len(rules) == 0 {
			break
		}
		c = s.lower(c.adding(slices.MinFunc(rules, byLegs)))
		policies = append(policies, c.policy)
	}
	return policies
}

// rulesWhereStuck returns the rules that reach an open goal from where a program leaves a trial.
func (s *search) rulesWhereStuck(t *trial, program *ram.Program) []*rule {
	if s.stopped() {
		return nil
	}
	teacher := s.teacherOf(t)
	if teacher == nil {
		return nil
	}
	taken := t.Plan(s.ctx, program)
	key := fmt.Sprint(taken)
	known, seen := teacher.lessons[key]
	if seen {
		s.work += known.work // or a search that goes round in circles would have no end
		return slices.Clone(known.rules)
	}
	before := s.work
	rules := s.rulesAfter(teacher, taken)
	if s.ctx.Err() == nil {
		teacher.lessons[key] = lesson{slices.Clone(rules), s.work - before}
	}
	return rules
}

// rulesAfter returns the rules that reach an open goal after some actions.
func (s *search) rulesAfter(t *teacher, taken []pointers.Action) (rules []*rule) {
	open := spread(t.openGoals(taken), stuckGoals)
	results := make([]subgoal.Result, len(open))
	s.parallel(len(open), func(i int) { results[i] = t.plan(s.ctx, taken, open[i]) })
	for i, found := range results {
		s.work += found.Work
		if len(found.Plan) == 0 {
			continue
		}
		if r := s.learn(t.causalLinks(taken, found.Plan, open[i])); r != nil {
			rules = append(rules, r)
		}
	}
	return rules
}
