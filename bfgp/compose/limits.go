package compose

const (
	maxGroundEffects    = 100_000
	workPerGroundEffect = 100
	subgoalEffort       = 20_000_000
)
