package compose

import (
	"slices"

	"bfgp/pointers"
)

// Rules come from the shortest plans, which under a metric need not be the cheapest.

// avoidDearActions learns how to do without each action of the policy, and keeps the rules that pay.
func (s *search) avoidDearActions() {
	if !slices.ContainsFunc(s.trials, func(t *trial) bool { return t.Priced() }) {
		return
	}
	for _, schema := range s.best.schemas() {
		rules := s.rulesWithout(schema)
		slices.SortStableFunc(rules, byLegs)
		for improved := len(rules) > 0; improved; {
			policies := []policy{s.best.with(rules, s.best.rules)}
			for _, r := range rules {
				policies = append(policies, s.placements(s.best.policy, r)...)
			}
			improved = s.adoptBest(policies)
		}
	}
	s.prune()
}

// schemas lists the actions that the policy takes, other than by travel.
func (p policy) schemas() (schemas []pointers.SchemaID) {
	for _, r := range p.all() {
		for _, step := range r.executed() {
			if !step.travels() && !slices.Contains(schemas, step.Schema) {
				schemas = append(schemas, step.Schema)
			}
		}
	}
	return schemas
}

// rulesWithout solves a few small examples goal by goal, with one action left out.
func (s *search) rulesWithout(avoided pointers.SchemaID) (rules []*rule) {
	for _, t := range spread(prefix(s.teachingExamples(), initialPool), alternativeExamples) {
		if s.stopped() {
			return nil
		}
		if teacher := s.newTeacher(t.Instance, avoided); teacher != nil {
			learned, _ := s.learnGoalByGoal(teacher, spread(teacher.openGoals(nil), alternativeGoals))
			rules = append(rules, learned...)
		}
	}
	return policy{}.with(rules).rules
}
