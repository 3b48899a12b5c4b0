package checker

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"bfgp/internal/testkit/benchdata"
	"bfgp/translator"
)

var valPath = flag.String("val", "", "VAL's Validate binary, to compare the checker with")

// judgement is what both checkers say of a plan.
type judgement struct {
	Valid bool
	Step  int     // the first with a false precondition
	Cost  float64 // of a valid plan
}

// agrees allows for the six digits that VAL prints.
func (j judgement) agrees(val judgement) bool {
	return j.Valid == val.Valid && j.Step == val.Step && math.Abs(j.Cost-val.Cost) <= 5.1e-6*math.Abs(j.Cost)+1e-9
}

// judge sums up what the checker said.
func judge(t *testing.T, cost *big.Rat, err error) (j judgement, kind string) {
	if invalid, ok := errors.AsType[*PlanError](err); ok {
		return judgement{Step: invalid.Step}, []string{"unmet goal", "bad step"}[min(invalid.Step, 1)]
	} else if err != nil {
		t.Fatal(err)
	}
	value, _ := cost.Float64()
	return judgement{Valid: true, Cost: value}, "valid"
}

// askVAL's second result is false if VAL refuses the plan as a whole, as it does
// for an argument of the wrong type, and so names no step.
func askVAL(t *testing.T, domain, problem, plan string) (j judgement, stepKnown bool) {
	t.Helper()
	dir, args := t.TempDir(), []string{"-v"}
	for i, text := range []string{domain, problem, plan} {
		args = append(args, filepath.Join(dir, fmt.Sprint(i)))
		if err := os.WriteFile(args[i+1], []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	output, _ := exec.CommandContext(t.Context(), *valPath, args...).CombinedOutput() // an invalid plan is a failure to VAL
	text := string(output)
	switch {
	case strings.Contains(text, "Plan valid"):
		cost, err := strconv.ParseFloat(regexp.MustCompile(`Final value: (\S*)`).FindStringSubmatch(text)[1], 64)
		if err != nil {
			t.Fatal(err)
		}
		return judgement{Valid: true, Cost: cost}, true
	case strings.Contains(text, "Goal not satisfied"):
		return judgement{}, true
	case strings.Contains(text, "unsatisfied precondition"), strings.Contains(text, "access undefined") && !strings.Contains(text, "checking goal"):
		return judgement{Step: strings.Count(text, "Checking next happening")}, true
	case strings.Contains(text, "Bad plan description"), strings.Contains(text, "Error in type-checking!"):
		return judgement{}, false
	}
	t.Fatalf("VAL gave no verdict:\n%s", text)
	return j, false
}

// withGoal replaces the goal of a problem and leaves the rest as its author typed it.
func withGoal(problem, goal string) string {
	problem = regexp.MustCompile(`;.*`).ReplaceAllString(problem, "")
	start := regexp.MustCompile(`(?i)\(\s*:goal`).FindStringIndex(problem)[0]
	end := start + 1
	for depth := 1; depth > 0; end++ {
		depth += map[byte]int{'(': 1, ')': -1}[problem[end]]
	}
	return problem[:start] + "(:goal " + goal + ")" + problem[end:]
}

// compareWithVAL walks at random, makes some of what changed the goal, and has
// both checkers judge damaged copies of the walk.
func compareWithVAL(t *testing.T, r *rand.Rand, domain, problem string, ownGoal bool, counts map[string]int) {
	in := parse(t, domain, problem)
	walk, end := randomWalk(r, in, 12)
	goals := achieved(walk, end)
	if len(goals) == 0 {
		return
	}
	if !ownGoal {
		goal := fmt.Sprintf("(and %s %s)", pick(r, goals...), pick(r, goals...))
		goal = regexp.MustCompile(`( -?\d{10,})\)`).ReplaceAllString(goal, "$1.0)") // VAL reads integers in 32 bits
		problem = withGoal(problem, goal)
		in = parse(t, domain, problem)
	}
	for range 10 {
		var plan string
		for _, a := range damaged(r, in, walk) {
			plan += translator.FormatAction(in, a) + "\n"
		}
		_, cost, err := Text(t.Context(), in, "plan", plan)
		got, kind := judge(t, cost, err)
		if err != nil && strings.Contains(err.Error(), Overflow(false)) { // VAL goes on in floats
			counts["overflow"]++
			continue
		}
		want, stepKnown := askVAL(t, domain, problem, plan)
		if !stepKnown {
			want.Step, kind = got.Step, "wrong type"
		}
		counts[kind]++
		if !got.agrees(want) {
			t.Errorf("got %+v (%v), and VAL %+v, for\n%s", got, err, want, plan)
		}
	}
}

func TestCheckerAgreesWithVAL(t *testing.T) {
	if *valPath == "" {
		t.Skip("needs -val PATH")
	}
	r, counts := rand.New(rand.NewPCG(1, 1)), map[string]int{}
	folders, _ := filepath.Glob(filepath.Join(benchdata.Dir(t, "corpus"), "*"))
	for _, folder := range append(folders, filepath.Join(benchdata.Dir(t, "more"), "numeric-ferry")) {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			tasks, err := translator.Open(folder)
			if err != nil {
				t.Fatal(err)
			}
			for range 4 {
				problem, err := os.ReadFile(pick(r, tasks.Problems[:min(10, len(tasks.Problems))]...).Name)
				if err != nil {
					t.Fatal(err)
				}
				compareWithVAL(t, r, tasks.Text, string(problem), false, counts)
			}
		})
	}
	t.Log("competition domains:", counts)
	for i := range 100 {
		a := &author{Rand: r}
		domain, problem := a.domain(), a.problem()
		t.Run("random", func(t *testing.T) {
			defer func() {
				if t.Failed() {
					t.Log(domain, problem)
				}
			}()
			compareWithVAL(t, r, domain, problem, i%2 == 0, counts)
		})
	}
	t.Log("with random ADL and numeric domains:", counts)
	if counts["valid"] < 200 || counts["unmet goal"] < 200 || counts["bad step"] < 600 {
		t.Errorf("too few plans of some kind: %v", counts)
	}
}
