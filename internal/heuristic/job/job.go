// Package job is what the process of a compiled heuristic does with a task: a
// search, or the check of directness. It imports only packages whose sources are
// embedded in the sandbox.
package job

import (
	"math"
	"strconv"
	"time"

	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/pointers"
)

// Request is one job.
type Request struct {
	Instance *pointers.Instance
	Search   explore.Options
	// Check, unless 0, asks for so long a check of directness on a classical task.
	// The search then runs only if the check has neither ended nor reached a goal.
	Check       time.Duration
	CheckMemory int64 // bytes; 0 is no limit
}

// Reply is the outcome of a job.
type Reply struct {
	Stop    stop.Reason // after a check, Solved says that some goal was reached
	Optimal bool        `json:"-"` // the plan is known to be the best, which a compiled heuristic cannot claim
	explore.Stats
	SetUp, Time time.Duration // of the heuristic's New, and of what came after

	Classical
	Hierarchical
}

// Value is a heuristic value. It travels as text, since JSON has no infinity.
type Value float64

func (v Value) String() string {
	if magnitude := math.Abs(float64(v)); magnitude > 1e-6 && magnitude < 1e21 {
		return strconv.FormatFloat(float64(v), 'f', -1, 64)
	}
	return strconv.FormatFloat(float64(v), 'g', -1, 64)
}

// MarshalText implements encoding.TextMarshaler.
func (v Value) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *Value) UnmarshalText(text []byte) error {
	parsed, err := strconv.ParseFloat(string(text), 64)
	*v = Value(parsed)
	return err
}

// What a heuristic can do wrong without crashing. The job then panics for it.
const (
	nilEstimate = "New returned nil"
	notANumber  = "the value is NaN"
)

func number(value float64) float64 {
	if math.IsNaN(value) {
		panic(notANumber)
	}
	return value
}
